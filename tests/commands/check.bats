#!/usr/bin/env bats
load common

@test "the built-in kernels pass, and those that were skipped are named" {
    run -0 gridpath check honeycomb --json v.json
    jq -e '.subjects[] | select(.name == "best") | .verdict == "passed"' v.json
    shows "1000x1000" "this CPU lacks"
}

@test "a finding is drawn, saved and replayed, from a file with an awkward name" {
    cp "$ROOT/examples/faulty_kernel.c" "it's a \$kernel.c"
    run -1 gridpath check --load "it's a \$kernel.c" --out "my findings"
    shows "FAIL by_rows" "2x2 grid" "[3]"
    [[ $(gridpath solve goldmine "my findings"/*.in) == $(cat "my findings"/*.out) ]]
    run -1 replay "$output"
    shows "wrong answer"
}

@test "a folder of findings is a regression suite, and none is overwritten" {
    write_kernel mine.c mine "task->cols == 2"
    run -1 gridpath check --load mine.c
    run -1 gridpath check --load mine.c
    write_kernel mine.c mine "task->cols == 3"
    run -1 gridpath check --load mine.c
    [[ $(find gridpath-findings -type f | wc -l) == 6 ]]
    run -1 gridpath check --load mine.c --input gridpath-findings
    write_kernel mine.c mine 0
    run -0 gridpath check --load mine.c --input gridpath-findings --json v.json
    json_gives 2 '.[0].subjects[].inputs' v.json
}

@test "findings of format 1 replay" {
    run -1 gridpath check --load "$PLANTED/algorithms.c" --kernel stale_table --input "$FIXTURES/findings-1"
    shows "depends on earlier calls" "call 2"
    run -0 gridpath check --kernel rolling --input "$FIXTURES/findings-1"
    cp "$FIXTURES"/findings-1/stale* .
    sed -i 's/"gridpath_finding": 1/"gridpath_finding": 2/' ./*.json
    run -2 gridpath check --input .
    shows "newer gridpath"
}

@test "a run that checked nothing is no pass" {
    run -2 gridpath check --load "$PLANTED/manners.c" --kernel declines --json v.json
    is_undecided "declined every grid"
    run -2 gridpath check seam --load "$ROOT/examples/maze_kernel.c"
    run -2 gridpath check --input .
    run -2 gridpath check --load "$ROOT/examples/maze_kernel.c" --input "$FIXTURES/findings-1"
    shows "nothing was checked"
}

@test "a bad kernel file is named as such" {
    echo "int broken(" >broken.c
    run -2 gridpath check --load broken.c
    shows "broken.c:1" "does not compile"
    printf '#include <gridpath.h>\nint f(void) { return *gridpath_status_text(0); }\n' >empty.c
    run -2 gridpath list --load empty.c
    shows "no kernel table"
    printf '#include <gridpath.h>\n#undef GRIDPATH_KERNEL_ABI\n#define GRIDPATH_KERNEL_ABI 2\n' |
        cat - "$ROOT/examples/maze_kernel.c" >newer.c
    run -2 gridpath list --load newer.c
    shows "newer gridpath"
    sed 's/\.max_side = MAX_SIDE/.min_cell = 5/' "$ROOT/examples/maze_kernel.c" >range.c
    run -2 gridpath list --load range.c
    shows "empty range"
}

@test "C++ files load, and names that collide are qualified" {
    write_kernel a.c rolling 0
    write_kernel b.cpp rolling 0
    run -0 gridpath list --load a.c b.cpp
    shows a.c:rolling b.cpp:rolling
}

@test "one function's fault is reported once" {
    write_kernel mine.c one 1
    sed -i 's/GRIDPATH_KERNELS(/&{"two", GRIDPATH_SEAM, mine}, /' mine.c
    run -1 gridpath check --load mine.c --json v.json
    faults_are wrong-answer
    verdicts_are "one failed, two failed"
}

@test "a declined path does not cancel a right total" {
    write_kernel mine.c mine 0
    sed -i 's/^GRIDPATH_KERNELS({/static gridpath_status no() { return GRIDPATH_UNSUPPORTED; }\n&.best_path = (gridpath_path_fn *)no, /' mine.c
    run -2 gridpath check maze --load mine.c --input "$FIXTURES/files/clean.txt" --json v.json
    is_undecided "its best_path declined every grid"
    json_gives 1 '.[0].subjects[].inputs' v.json
}

# bats test_tags=slow
@test "the corner of a declared domain is tried" {
    write_kernel corner.c corner "task->rows + task->cols > 5900"
    sed -i 's/max_side = 1000/max_side = 3000/' corner.c
    run -1 gridpath check --load corner.c --json v.json
    faults_are wrong-answer
}
