#!/usr/bin/env bats
# Edit distance and alignment: parameters, scored paths, and FASTA and FASTQ.
load common

export PYTHONDONTWRITEBYTECODE=1
EXAMPLES=$ROOT/examples/aligners

# The fault is found, is shrunk to at most this many symbols in all, and replays.
finds() { # FILE KERNEL FAULT MOST_SYMBOLS [OPTION]...
    rm -rf gridpath-findings
    run -1 gridpath check "$1:$2" --json v.json "${@:5}"
    faults_are "$3"
    read -r rows cols _ < <(cat gridpath-findings/*.in)
    ((rows + cols <= $4))
    local report=$output
    run -1 replay "$report"
    output=$report
}

needs_peers() {
    [[ ${PEERS_PYTHON-} ]] || skip "set PEERS_PYTHON to a Python with the peers that .ci/run installs"
    export PYTHON=$PEERS_PYTHON
}

@test "the usual faults of edit distance are found and shrunk" {
    finds "$PLANTED/aligners.c" empty_x wrong-answer 1
    shows min_side
    finds "$PLANTED/aligners.c" cutoff_off wrong-answer 21
    json_gives 21 '.[0].params.cutoff' gridpath-findings/*.json
    finds "$PLANTED/aligners.c" byte_table wrong-answer 2
    finds "$PLANTED/aligners.c" drops_remainder wrong-answer 30
    shows "(a knob)"
}

@test "the usual faults of alignment are found and shrunk" {
    finds "$PLANTED/aligners.c" forgets_gap wrong-path 10
    shows "its alignment" "a best alignment"
    finds "$PLANTED/aligners.c" gaps_apart wrong-answer 4
    finds "$PLANTED/aligners.c" saturates_8 wrong-answer 260
}

# bats test_tags=slow
@test "right aligners pass, and lanes of 16 bits are taken past their limit" {
    run -1 gridpath check "$PLANTED/aligners.c" --kernel edits global local saturates_16 --json v.json
    verdicts_are "edits passed, global passed, local passed, saturates_16 failed"
    run -1 gridpath fuzz "$PLANTED/aligners.c" --kernel global cutoff_off --time 2 --seed 1 --out fuzzed --json v.json
    verdicts_are "cutoff_off failed, global passed"
}

@test "Python kernels get str, bytes, places in an alphabet, and lists" {
    run -0 gridpath check "$PLANTED/sequences.py" --kernel text raw places listed --time 0.3 --json v.json
    verdicts_are "listed passed, places passed, raw passed, text passed"
    finds "$PLANTED/sequences.py" utf16 wrong-answer 1
    shows '\U00010000'
}

@test "a parameter that only the kernel has must not change the answer" {
    finds "$PLANTED/sequences.py" misspelt wrong-answer 2
    shows "cutof=0 (a knob)" 'did you mean "cutoff"'
    finds "$PLANTED/sequences.py" tiled wrong-answer 9
    json_gives 7 '.[0].params.tile' gridpath-findings/*.json
    run -0 gridpath check "$PLANTED/sequences.py:tiled" --param tile=8 --time 0.3
    run -0 gridpath call "$PLANTED/sequences.py:misspelt" --size 9x1 --param cutof=3
    shows "gave 4"
}

@test "--param is refused unless it fits" {
    for bad in tile tile= =3 tile=x tile=1,2 tile=65 tile=1.5 tiles=3 "tile=1 --param tile=2"; do
        # shellcheck disable=SC2086 # one of them is three words
        run -2 gridpath check "$PLANTED/aligners.c:edits" --param $bad
        shows --param
    done
    sed 's/(cutoff, 0, 100000, 100000)/(cutoff, -9, -1, -1)/' "$PLANTED/aligners.c" >apart.c
    run -2 gridpath check apart.c:edits
    shows "takes cutoff from -9..-1"
    run -2 gridpath check levenshtein
    shows "gridpath new levenshtein"
}

@test "a reference's score_path judges paths, and without one they are no pass" {
    local file=$PLANTED/sequences.py
    run -0 gridpath check "$file:traced" --reference "$file:scoring" --time 0.3
    finds "$file" reversed_cigar wrong-path 3 --reference "$file:scoring"
    run -2 gridpath check "$file:traced" --reference "$file:silent"
    shows score_path
}

@test "solve reads FASTA and FASTQ as people have them" {
    printf '>a\nKITTEN\n>b\nACGT\n>c\n' >clean.fa
    printf '>one\nSITTING\n' >one.fa
    printf '\xef\xbb\xbf; old\r\n>a > b\r\nkit \r\nTen\r\n\r\n>b\r\nAC GT\r\n>c' >windows.fa
    printf '@a\nKITTEN\n+a\n@IIII+\n@b\nAC\nGT\n+\nII\n@I\n@c\n\n+\n\n' >reads.fq
    for file in clean.fa windows.fa reads.fq; do
        run -0 gridpath solve levenshtein --pair "$file" one.fa
        [[ $output == $'3\n6\n7' ]]
        run -0 gridpath solve levenshtein --pair clean.fa - <"$file"
        [[ $output == $'0\n0\n0' ]]
    done
    run -0 gridpath solve levenshtein --pair one.fa clean.fa --param cutoff=4 --param deletion=2
    [[ $output == $'4\n5\n5' ]]
    run -0 gridpath solve smith-waterman --pair clean.fa one.fa --path --param mismatch=1
    [[ $output == $'7\n3=1X1= from (1,1)\n2\n1= from ('*$')\n0\n*' ]]
    run -0 gridpath solve needleman-wunsch --pair <(printf '>x\nACCGT\n') <(printf '>y\nAGT\n') --path
    [[ $output == $'-2\n1=2I2= from (0,0)' ]]
}

@test "a damaged record is an error that names its line" {
    printf '>y\nACGT\n' >y.fa
    refused() { # CONTENTS MESSAGE [OPTION]...
        printf %b "$1" >x
        run -2 --separate-stderr gridpath solve smith-waterman --pair x y.fa "${@:3}"
        [[ -z $output ]]
        # shellcheck disable=SC2154 # bats sets it
        output=$stderr shows "$2"
    }
    refused '>a\nACGT\n>b\nAC-T\n' 'line 4: a sequence has "-"'
    refused '>a\nACGT>b\nAC\n' "line 2:"
    refused '@a\nACGT\n+\nIII\n@b\nA\n+\nI\n' "line 4: this FASTQ record has 4 letters, but 3 qualities"
    refused '@a\nA\n+\nI\n@b\nACGT\n' "line 5: this FASTQ record ends"
    refused '@a\nA\n+\nI\nII\n' "line 5: expected a record"
    refused '\x1f\x8b\x08' zcat
    refused 'ACGTACGT\n' "starts with >"
    refused '1\n2\n' "the other holds numbers"
    refused '>a\nAC\nGn\n' "line 3: the letter N" --load "$PLANTED/aligners.c" --kernel local
    printf '>y\nA\n>y\nC\n' >y.fa
    refused '>a\nA\n>b\nA\n>c\nA\n' "has 2 records"
    printf '>y\n%40000s\n' "" | tr ' ' A >y.fa
    refused "$(<y.fa)" "past the limit"
}

@test "what gen writes can be solved and checked" {
    gridpath gen needleman-wunsch --size 30x40 >pair
    run -0 gridpath solve needleman-wunsch pair --load "$PLANTED/aligners.c" --kernel global
    [[ $output == $(gridpath solve needleman-wunsch pair) ]]
    run -0 gridpath check "$PLANTED/aligners.c:global" --input pair --json v.json
    json_gives 1 '.[0].subjects[0].inputs' v.json
}

@test "bench times each value of a parameter beside the reference, and plots them" {
    run -0 when_idle bench "$PLANTED/aligners.c:edits" --param tile=8,16 --param cutoff=9 --size 60x60 \
        --divergence 2 --json out.json --html out.html
    json_gives "edits tile=16/cutoff=9,edits tile=8/cutoff=9,the reference tile=16/cutoff=9,the reference tile=8/cutoff=9" \
        '[.[0].benchmarks[].run_name | sub("^levenshtein/"; "") | sub("/60x60.*/near-2/"; " ")] | unique | join(",")' out.json
    shows "fastest tile"
    grep -q '>tile<' out.html
    # The timed calls get the value: after many calls, this kernel is wrong at one tile size.
    cat >timed.c <<'EOF'
#include <gridpath.h>
static int tile, calls;
static gridpath_status mine(const gridpath_task *task, int64_t *total) {
    gridpath_status status = gridpath_best(task, total);
    *total += task->rows == 77 && ++calls > 10 && tile == 5;
    return status;
}
GRIDPATH_KERNELS({.name = "mine", .best = mine, .params = {GRIDPATH_PARAM(tile, 1, 9, 2)}})
EOF
    run -0 when_idle bench timed.c --size 77x77
    run -1 when_idle bench timed.c --size 77x77 --param tile=5
    shows "while it was timed"
}

@test "bench rotates over records, encodes them, and judges timed paths" {
    printf '>a\nACGTTGCA\n>b\nAAAA\n>c\n' >x.fa
    printf '>y\nACGTGCA\n' >y.fa
    run -0 when_idle bench "$PLANTED/sequences.py:places" --size 9x9 --divergence 2
    run -0 when_idle bench "$PLANTED/aligners.c:global" --pair x.fa y.fa --path
    shows cells/s "the reference (baseline)"
    cat >late.py <<'EOF'
import gridpath
from sequences import common, of_matches
calls = []
def cigar(x, y, right):
    calls.extend([1] * (len(x) == len(y) == 8 and x != y))
    return "8I8D" if len(calls) > 25 and len(x) == len(y) == 8 else right
@of_matches(gives="path")
def own(x, y, bonus):
    return gridpath.cigar_path(cigar(x, y, common(x, y)[1]))
@gridpath.kernel("needleman-wunsch", gives="path", max_side=8, params={"gap_open": 0, "gap_extend": 0, "mismatch": 0})
def shipped(x, y, **_):
    return gridpath.cigar_path(cigar(x, y, common(x, y)[1]))
EOF
    cp "$PLANTED/sequences.py" .
    run -1 when_idle bench late.py:own --reference sequences.py:scoring --size 8x8 --divergence unrelated
    shows "while it was timed"
    run -1 when_idle bench late.py:shipped --size 8x8 --divergence unrelated
    shows "while it was timed"
}

@test "compare races a kernel of bytes against one of str" {
    gridpath new levenshtein mine.c
    gridpath new levenshtein mine.py
    run -0 when_idle compare mine.py mine.c --size 50x50 --divergence 2 --time 1 --json out.json
    json_gives faster '.[0].comparisons[].verdict' out.json
}

# bats test_tags=slow
@test "the examples in C pass, and parasail's fault at a gap_open of 0 is found" {
    LDLIBS=-ledlib run -0 gridpath check "$EXAMPLES/edlib_cigar.c"
    CFLAGS=-I/usr/include/wfa2lib LDLIBS=-lwfa2 run -0 gridpath check "$EXAMPLES/wfa2_cigar.c"
    LDLIBS=-lparasail run -1 gridpath check "$EXAMPLES/parasail_striped.c" --json v.json
    verdicts_are "any_gap_open failed, striped passed"
    json_gives 0 '.[0].params.gap_open' gridpath-findings/*.json
    LDLIBS=-lparasail run -0 gridpath check "$ROOT/tests/peers/parasail_scalar.c"
}

# bats test_tags=slow
@test "the examples in Python pass, and Biopython agrees with the references" {
    needs_peers
    run -0 gridpath check "$EXAMPLES/rapidfuzz_cutoff.py" "$ROOT/tests/peers/biopython_aligner.py" --time 1
    local file=$ROOT/examples/dtw_symmetric2.py
    run -0 gridpath check "$file" --reference "$file:plain" --time 1
    sed 's/step_pattern="symmetric2")/step_pattern="symmetric1")/; s/found.distance/plain(x, y)/' "$file" >other_steps.py
    run -1 gridpath check other_steps.py --reference other_steps.py:plain --json v.json
    faults_are wrong-path
}
