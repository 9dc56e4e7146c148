#!/usr/bin/env bats
load common

@test "the table, and JSON in Google Benchmark's schema" {
    run -0 gridpath bench seam --kernel best --size 40x50 --min --values -9..9 --json out.json
    shows median spread cells/s "vs rolling" read-floor
    jq -e '.context | .gridpath_format == 1 and .seed == 1 and has("cpu") and has("compiler")' out.json
    jq -e '[.benchmarks[] | select(.name == "seam/best/40x50/random/min/-9..9/i32")]
        | length >= 10 and all(.real_time > 0 and .time_unit == "ns" and .run_type == "iteration")' out.json
}

@test "Google Benchmark's variables do not reach it" {
    BENCHMARK_FILTER=none BENCHMARK_OUT=stray.json run -0 gridpath bench maze --kernel blocked --path --size 20x20
    [[ ! -e stray.json ]]
    lacks " 0.00 ns"
}

@test "a wrong kernel is not timed, even if it is right on the timed grid" {
    write_kernel wrong.c wrong "task->rows == 1"
    run -1 gridpath bench --load wrong.c --kernel wrong --size 30x30 --json out.json
    shows "FAIL wrong"
    run -1 grep /wrong/ out.json
}

@test "a kernel that is never timed is no success" {
    run -2 gridpath bench --load "$PLANTED/manners.c" --kernel declines --size 30x30
    shows declined
}

@test "names stay text in every report" {
    write_kernel odd.c "<b>|\`touch x\`'*&" 0
    run -0 gridpath bench --load odd.c --size 20x20 30x30 --html out.html --markdown out.md
    [[ ! -e x && $(grep -c '<svg' out.html) == 3 ]]
    grep -q '&#60;b&#62;|.touch x' out.html
    grep -q '&#60;b&#62;&#124;&#96;' out.md
    run -1 grep '<b>' out.html out.md
}

@test "programs are checked, and timed beside gridpath solve" {
    cc -O2 "$ROOT/examples/solution.c" -o "my solution"
    run -1 gridpath bench maze --size 300x300 --program "'./my solution'" --program "echo 5" --json out.json
    shows "gridpath solve" "my solution" "WA"
    [[ $(jq '[.benchmarks[].name] | unique | length' out.json) == 2 ]]
    run -2 gridpath bench maze --size 3x3 --program ./absent
    shows "cannot start"
}

@test "a file can be timed" {
    run -0 gridpath bench maze --kernel memo --input "$FIXTURES/files/commas.csv"
    shows commas.csv
}

@test "a program that fails only while it is timed is a finding" {
    run -1 gridpath bench maze --size 3x3 --program "mkdir once && gridpath solve maze"
    shows "when it was run again"
}

@test "a page's sizes fit a kernel that takes only small grids" {
    write_kernel mine.c mine 0
    sed -i 's/max_side = 1000/max_side = 20/' mine.c
    run -0 gridpath bench --load mine.c --kernel mine --html page.html
    shows 20x20
}

@test "the heading names the compiler and flags of the user's files" {
    write_kernel mine.c mine 0
    CC=clang CFLAGS=-O1 run -0 gridpath bench --load mine.c --kernel mine --size 20x20
    [[ ${lines[1]} == "kernel files built by clang "*" -O1" ]]
}

@test "a reference is the baseline, in its own cell type, and no cells are counted" {
    cat >corner.c <<'END'
#include <gridpath.h>
static gridpath_status corner(const gridpath_task *task, int64_t *total) {
    *total = *(const uint8_t *)task->cells;
    return GRIDPATH_OK;
}
GRIDPATH_KERNELS({.name = "corner", .problem = GRIDPATH_CUSTOM, .best = corner, .max_side = 300})
END
    sed 's/uint8_t/int32_t/; s/.best =/.type = GRIDPATH_I32, &/' corner.c >wide.c
    run -0 gridpath bench --load corner.c --reference wide.c --size 200x200 300x300 --json out.json --html out.html
    shows "vs the reference" 1.00x
    lacks cells/s
    lacks floor
    lacks "left out"
    grep -q 'calls per second' out.html
    jq -e 'all(.benchmarks[]; has("items_per_second") | not)' out.json
    run -0 gridpath compare out.json out.json

    run -0 gridpath bench maze --size 3x3 --program "echo 5" --reference "echo 5"
    shows "vs the reference"
    lacks cells/s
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
