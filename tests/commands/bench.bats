#!/usr/bin/env bats
load common

@test "the table, and JSON in Google Benchmark's schema" {
    run -0 when_idle bench seam --kernel best --size 40x50 --min --values -9..9 --json out.json
    shows median spread cells/s "vs rolling" read-floor
    jq -e '.context | .gridpath_format == 1 and .seed == 1 and has("cpu") and has("compiler")' out.json
    jq -e '[.benchmarks[] | select(.name == "seam/best/40x50/random/min/-9..9/i32")]
        | length >= 10 and all(.real_time > 0 and .time_unit == "ns" and .run_type == "iteration")' out.json
}

@test "Google Benchmark's variables do not reach it" {
    BENCHMARK_FILTER=none BENCHMARK_OUT=stray.json run -0 when_idle bench maze --kernel blocked --path --size 20x20
    [[ ! -e stray.json ]]
    lacks " 0.00 ns"
}

@test "a wrong kernel is not timed, even if it is right on the timed grid" {
    write_kernel wrong.c wrong "task->rows == 1"
    run -1 when_idle bench --load wrong.c --kernel wrong --size 30x30 --json out.json
    shows "FAIL wrong"
    run -1 grep /wrong/ out.json
}

@test "a kernel that is never timed is no success" {
    run -2 gridpath bench --load "$PLANTED/manners.c" --kernel declines --size 30x30
    shows declined
    write_kernel mine.c mine 0
    run -2 when_idle bench --load "$PLANTED/manners.c" mine.c --kernel declines mine --size 30x30
    shows "declines was asked for"
}

@test "names stay text in every report" {
    write_kernel odd.c "<b>|\`touch x\`'*&" 0
    run -0 when_idle bench --load odd.c --size 20x20 30x30 --html out.html --markdown out.md
    [[ ! -e x && $(grep -c '<svg' out.html) == 3 ]]
    grep -q '&#60;b&#62;|.touch x' out.html
    grep -q '&#60;b&#62;&#124;&#96;' out.md
    run -1 grep '<b>' out.html out.md
}

@test "programs are checked, and timed beside gridpath solve" {
    cc -O2 "$ROOT/examples/solution.c" -o "my solution"
    run -1 when_idle bench maze --size 30x30 --program "'./my solution'" --program "echo 5" --json out.json
    shows "gridpath solve" "my solution" "WA"
    [[ $(jq '[.benchmarks[].name] | unique | length' out.json) == 2 ]]
    run -2 gridpath bench maze --size 3x3 --program ./absent
    shows "cannot start"
}

@test "a file can be timed" {
    run -0 when_idle bench maze --kernel memo --input "$FIXTURES/files/commas.csv"
    shows commas.csv
}

@test "a program that fails only while it is timed is a finding" {
    run -1 gridpath bench maze --size 3x3 --program "mkdir once && gridpath solve maze"
    shows "when it was run again"
}

@test "a page's sizes fit a kernel that takes only small grids" {
    write_kernel mine.c mine 0
    sed -i 's/max_side = 1000/max_side = 20/' mine.c
    run -0 when_idle bench --load mine.c --kernel mine --html page.html
    shows 20x20
}

@test "the heading names the compiler and flags of the user's files" {
    write_kernel mine.c mine 0
    CC=clang CFLAGS=-O1 run -0 when_idle bench --load mine.c --kernel mine --size 20x20
    [[ ${lines[1]} == "kernel files built by clang "*" -O1" ]]
}

@test "a reference is the baseline, in its own cell type, and there is no read floor" {
    cat >corner.c <<'END'
#include <gridpath.h>
static gridpath_status corner(const gridpath_task *task, int64_t *total) {
    *total = *(const uint8_t *)task->cells;
    return GRIDPATH_OK;
}
GRIDPATH_KERNELS({.name = "corner", .problem = GRIDPATH_CUSTOM, .best = corner, .max_side = 300})
END
    sed 's/uint8_t/int32_t/; s/.best =/.type = GRIDPATH_I32, &/' corner.c >wide.c
    run -0 when_idle bench --load corner.c --reference wide.c --size 200x200 300x300 --json out.json --html out.html
    shows "vs the reference" 1.00x cells/s
    lacks floor
    lacks "left out"
    grep -q 'cells per second' out.html
    jq -e 'all(.benchmarks[]; .items_per_second > 0)' out.json
    run -0 gridpath compare out.json out.json

    run -0 when_idle bench maze --size 3x3 --program "echo 5" --reference "echo 5"
    shows "vs the reference" cells/s
}

@test "a slow reference is called only a few times, and stays in the table" {
    write_kernel mine.c mine 0
    write_kernel slow.c slow '({
        if (task->rows == 599) {
            FILE *calls = fopen("calls", "a");
            fputs("call\n", calls);
            fclose(calls);
            usleep(250000);
        }
        0; })'
    sed -i '1i #include <stdio.h>\n#include <unistd.h>' slow.c
    run -0 when_idle bench --load mine.c --reference slow.c --size 599x450 --json out.json
    shows "vs the reference" cells/s "a single call"
    (($(wc -l <calls) <= 3))
    jq -e '.benchmarks | map(select(.name | test("reference"))) | length == 1' out.json
}

@test "with a loaded kernel, a file of inputs needs no problem" {
    cp "$PLANTED/distances.c" mine.c
    seq 30 >x.txt
    seq 3 40 >y.txt
    run -0 when_idle bench --load mine.c --reference "$PLANTED/distances.c" --pair x.txt y.txt
    shows 30x38
    run -2 gridpath bench --pair x.txt y.txt
    shows "name a problem"
}

@test "pairs are timed unrelated, as near copies, and with unequal lengths" {
    timed() { jq -r '[.benchmarks[].name | select(test("/best/")) | sub(".*best/"; "")] | unique | join(" ")' out.json; }
    plain=random/min/sqeuclidean-1/f64
    when_idle bench dtw --dims 1 --kernel best --json out.json
    [[ $(timed) == "1000x1000/$plain 1000x1000/$plain/near-2 10x1000/$plain" ]]
    when_idle bench dtw --kernel best --size 90x90 --divergence unrelated 0.5% --json out.json
    [[ $(timed) == "90x90/$plain 90x90/$plain/near-0.5" ]]
    run -0 when_idle bench dtw --kernel best --size 90x90 --divergence 10 --path --json out.json
    [[ $(timed) == "90x90/$plain/path/near-10" ]]
    shows "vs blocked"

    run -2 gridpath bench dtw --pair x y --divergence 2
    shows --divergence
    write_kernel grid.c mine 0
    run -2 gridpath compare grid.c grid.c --divergence 2
}

# bats test_tags=slow
@test "near copies differ by about the percentage asked for" {
    needs_ordinary_build
    sed -e 's/^    return GRIDPATH_OK;/    if (task->rows == 3999) { FILE *log = fopen("totals", "a"); fprintf(log, "%d\\n", (int)answer->total); fclose(log); }\n&/' \
        -e '1i #include <stdio.h>' "$PLANTED/distances.c" >logs.c
    gridpath compare logs.c logs.c --reference "$PLANTED/distances.c" --size 3999x3999 --divergence 5 --instructions
    sort -n totals | awk 'NR == 1 { least = $1 } END { exit !(least > 160 && $1 < 250) }'
}

@test "a kernel with no problem is explained without C's names" {
    write_kernel mine.c mine 0
    sed -i s/GRIDPATH_MAZE/GRIDPATH_CUSTOM/ mine.c
    run -2 gridpath bench --load mine.c --kernel mine
    shows --reference
    lacks GRIDPATH_CUSTOM
    run -2 gridpath compare mine.c mine.c
    shows --reference
    lacks GRIDPATH_CUSTOM
}
