#!/usr/bin/env bats
# With no option to help, wrong code fails, right code passes, and the hints lead the right way.
# shellcheck disable=SC2016 # the quoted commands are for other shells
load common

precisions=$PLANTED/precisions.c

@test "--json gives each subject's verdict, inputs and findings" {
    write_kernel right.c right 0
    write_kernel wrong.c wrong 1
    sed -i 's/max_side = 1000/max_side = 9/' right.c
    for command in check "fuzz --time 1"; do
        # shellcheck disable=SC2086 # the command has several words
        run -1 gridpath $command --load right.c wrong.c --json v.json
        verdicts_are "right passed, wrong failed"
        jq -e '.gridpath_verdicts == 1 and .subjects[0].inputs > 20 and .subjects[0].findings == []' v.json
        finding=$(jq -r '.subjects[1].findings[0]' v.json)
        run -1 gridpath check --load wrong.c --input "$finding" --json v.json
        [[ $(jq -r '.subjects[0].findings[0]' v.json) == "$finding" ]]
    done
    run -0 gridpath stress maze --max-side 2 --time 0 --json v.json -- gridpath solve maze
    verdicts_are "gridpath solve maze passed"
    run -1 gridpath stress maze --max-side 2 --json v.json -- echo -1
    verdicts_are "echo -1 failed"
    [[ -f $(jq -r '.subjects[0].findings[0]' v.json) ]]
}

@test "--json never keeps the pass of an earlier run" {
    write_kernel mine.c mine 0
    run -0 gridpath check --load mine.c --input "$FIXTURES/files/clean.txt" --json v.json
    run -2 gridpath check --load mine.c --input missing.txt --json v.json
    verdicts_are "mine undecided"
    echo 'not C' >mine.c
    run -2 gridpath check --load mine.c --json v.json
    jq -e '.subjects == [] and .error' v.json
}

@test "a kernel or a file that was asked for is never left out of a pass" {
    write_kernel maze.c a 0
    write_kernel seam.c b 1
    sed -i s/GRIDPATH_MAZE/GRIDPATH_SEAM/ seam.c
    run -2 gridpath check maze --load maze.c seam.c --kernel a b
    shows "kernel b"
    run -2 gridpath check maze --load maze.c seam.c
    shows seam.c
    sed 's/max_side = 1000/max_side = 1/; s/"a"/"tiny"/' maze.c >tiny.c
    run -2 gridpath check --load maze.c tiny.c --kernel a tiny --input "$FIXTURES/files/clean.txt" --json v.json
    verdicts_are "a passed, tiny undecided"
}

@test "a given grid that no kernel takes is named, not counted, and no pass" {
    write_kernel mine.c mine 0
    mkdir set
    gridpath gen maze --size 2x2 >set/1.in
    gridpath gen maze --size 1x1001 >set/2.in
    run -2 gridpath check maze --load mine.c --input set --json v.json
    shows set/2.in 1x1001
    jq -e '.subjects[0] | .verdict == "undecided" and .inputs == 1' v.json
}

@test "a deadlock that happens only sometimes is a finding, and replays" {
    write_kernel mine.c mine 'is_unlucky() ? pause() : 0'
    cat - mine.c >sometimes.c <<'END'
#include <sys/random.h>
#include <unistd.h>
static int is_unlucky(void) {
    unsigned chance = 1;
    return getrandom(&chance, sizeof chance, 0) > 0 && chance % 300 == 0;
}
END
    run -1 gridpath check --load sometimes.c --time-limit 0.2
    jq -e '.fault == "hang" and .rate.failures < .rate.runs' gridpath-findings/*.json
    run -1 replay "$output"
    run -1 gridpath stress maze --max-side 2 --time-limit 0.2 -- \
        sh -c 'echo >>runs; [ $(($(wc -l <runs) % 5)) = 0 ] && sleep 30; exec gridpath solve maze'
    shows TLE
}

@test "a checker that accepts everything passes nothing, and one that rejects everything accuses nothing" {
    for checker in true 'echo 0.0 #'; do
        run -2 gridpath stress maze --max-side 2 --time 0 --checker "$checker" -- echo 7
        shows "proves nothing"
    done
    run -2 gridpath stress maze --input "$FIXTURES/files/clean.txt" --checker true -- echo 7
    run -2 gridpath stress maze --checker "$PYTHON missing.py" -- gridpath solve maze
    shows "rejects the right answer too" missing.py
    [[ ! -e gridpath-findings ]]
}

# bats test_tags=slow
@test "a hidden window is found, however wide" {
    for window in 300 2048; do
        sed "s/GRIDPATH_MAX_SIDE/$window/" "$ROOT/examples/banded_dtw.c" >mine.c
        run -1 gridpath check --load mine.c
    done
}

# bats test_tags=slow
@test "under a reference, the allowance for rounding hides no lost move on long series" {
    run -1 gridpath check --load "$PLANTED/lost_diagonal.c" --reference "$PLANTED/lost_diagonal.c:plain"
}

# bats test_tags=slow
@test "under a reference, sums that cancel may still round" {
    run -0 gridpath check --load "$precisions" --kernel cancels --reference "$precisions:cancels_widened"
    run -0 gridpath check --load "$precisions" --kernel single --reference "$precisions:widened"
}

@test "a whole kernel is not held to the rounding of a real reference" {
    run -0 gridpath check --load "$precisions" --kernel whole --reference "$precisions:single"
    run -1 gridpath check --load "$precisions" --kernel wraps --reference "$precisions:single"
}

@test "a pair whose cells overflow an int is run if memory allows, or else the pass says so" {
    cc -shared -fPIC -D_GNU_SOURCE "$FIXTURES/fake_memory.c" -o fake.so
    cat >mine.c <<'END'
#include <gridpath.h>
#include <stdlib.h>
static gridpath_status lengths(const gridpath_task *task, gridpath_answer *answer, void *state) {
    answer->total = (int64_t)(task->rows + task->cols);
    return GRIDPATH_OK;
}
static gridpath_status narrow(const gridpath_task *task, gridpath_answer *answer, void *state) {
    if ((int)(task->rows * task->cols) < 0)
        abort();
    return lengths(task, answer, state);
}
#define ENTRY(f) {.name = #f, .problem = GRIDPATH_CUSTOM, .solve = f, .max_dims = 1}
GRIDPATH_KERNELS(ENTRY(lengths), ENTRY(narrow))
END
    echo "MemAvailable: 8000000 kB" >small
    echo "MemAvailable: 64000000 kB" >large
    LD_PRELOAD=$PWD/fake.so MEMINFO=small run -0 gridpath check --load mine.c --reference mine.c:lengths
    shows "a pair of 46,341 x 46,341" GiB
    LD_PRELOAD=$PWD/fake.so MEMINFO=large run -1 gridpath check --load mine.c --reference mine.c:lengths
    shows "crash" 46341x46341
    run -1 replay "$output"
}

@test "a pass on pairs says which dims it covered, and --pair needs no problem under a reference" {
    sed 's/max_dims = 16/max_dims = 5, .max_side = 9/' "$ROOT/examples/banded_dtw.c" >mine.c
    run -0 gridpath check --load mine.c
    shows "dims 1..5"
    seq 3 >x.txt
    run -0 gridpath check --load "$precisions" --kernel cancels --reference "$precisions:cancels_widened" --pair x.txt x.txt
}

@test "--tolerance is not suggested for an error that rounding cannot explain" {
    for factor in 1.002 1.0005; do
        sed "s/real_total = dtw/real_total = $factor * dtw/" "$ROOT/examples/banded_dtw.c" >mine.c
        run -1 gridpath check --load mine.c
        lacks --tolerance
    done
}

@test "a root, and another library's band, each get their hint" {
    cat >mine.py <<'END'
import gridpath
@gridpath.kernel("dtw", metric="sqeuclidean")
def root(x, y): return gridpath.dtw(x, y) ** 0.5
END
    run -1 gridpath check --load mine.py
    shows "square root" "finish="
    sed 's/size_t left = .*/size_t gap = n > m ? n - m : m - n, left = band > gap ? band : gap, right = left;/' \
        "$ROOT/examples/banded_dtw.c" >mine.c
    run -1 gridpath check --load mine.c
    shows equal_sides
}

@test "a program's own crash gets no hint about commas" {
    run -1 gridpath stress maze --max-side 3 -- \
        "$PYTHON" -c 'words = open(0).read().split(); assert words[1] == "1", [][0]; print(sum(map(int, words[2:])))'
    shows IndexError
    lacks commas
}

@test "a wrong path is shown beside the right one" {
    run -1 gridpath check --load "$PLANTED/manners.c" --kernel stops_short
    shows "its path, as (row,column) from 1: (1,1)"
}

@test "a replay line carries the variables that the kernel needs" {
    write_kernel mine.c mine '(int)cbrt(EXTRA)'
    sed -i '1i #include <math.h>' mine.c
    CFLAGS="-DEXTRA=8 -O1" LDLIBS=-lm run -1 gridpath check --load mine.c
    lacks PYTHON=
    run -1 replay "$output"
    printf 'import gridpath\n@gridpath.kernel("seam")\ndef mine(g): return -1\n' >mine.py
    run -1 gridpath check --load mine.py
    PYTHON=false run -1 replay "$output"
}

@test "a verdict opens with PASS or FAIL, and saved findings are replayed first" {
    write_kernel mine.c mine 'task->rows == 7'
    sed -i 's/max_side = 1000/max_side = 9/' mine.c
    run -1 --separate-stderr gridpath check --load mine.c
    [[ $output == "FAIL mine "* ]]
    touch gridpath-findings/{other.in,other.json}
    for command in check "fuzz --time 1"; do
        # shellcheck disable=SC2086 # the command has several words
        run -1 gridpath $command --load mine.c
        shows "from: gridpath-findings/mine-maze-wrong-answer-1.in" "1 finding in 1 grid"
    done
    sed -i 's/task->rows == 7/0/' mine.c
    run -0 --separate-stderr gridpath check --load mine.c
    [[ $output == "PASS mine: "* ]]
    shows "Now fixed in mine: gridpath-findings/mine-maze-wrong-answer-1.in"
}

# bats test_tags=slow
@test "a position that is kept in 16 bits is found" {
    cat >mine.c <<'END'
#include <gridpath.h>
static gridpath_status mine(const gridpath_task *task, gridpath_answer *answer, void *state) {
    gridpath_status status = gridpath_solve(task, NULL, answer);
    for (size_t i = 0; answer->path && i < answer->length; i++)
        answer->path[i].col = (uint16_t)answer->path[i].col;
    return status;
}
GRIDPATH_KERNELS({.name = "mine", .problem = GRIDPATH_SEAM, .goal = GRIDPATH_MIN, .solve = mine,
                  .gives = GRIDPATH_GIVES_PATH, .max_side = 70000})
END
    run -1 gridpath check --load mine.c
}
