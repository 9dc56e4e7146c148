#!/usr/bin/env bats
load common

setup_file() {
    cc -O2 "$PLANTED/program.c" -o "$BATS_FILE_TMPDIR/judged"
    PATH=$BATS_FILE_TMPDIR:$PATH
}

@test "strict readers pass" {
    for problem in maze honeycomb goldmine; do
        run -0 gridpath stress "$problem" --time 0.5 --json v.json -- judged "$problem"
        verdicts_are "judged $problem passed"
        shows Slowest "peak memory"
    done
    cc -O2 "$ROOT/examples/solution.c"
    run -0 gridpath stress maze --time 0 -- ./a.out
    run -0 gridpath stress goldmine --time 0 -- "$PYTHON" "$ROOT/examples/solution.py"
    run -0 gridpath stress seam --time 0 --min --values -9..9 --max-side 30 -- gridpath solve seam --min
}

@test "no child outlives its program" {
    run -0 gridpath stress maze --time 0 --max-side 3 -- judged maze leaves-child "$BATS_TEST_TMPDIR"
    run -1 pgrep -f "leaves-child $BATS_TEST_TMPDIR"
}

@test "no shell comes between, and a command that cannot start is no finding" {
    run -2 gridpath stress maze -- "judged maze"
    shows "cannot start"
    [[ ! -e gridpath-findings ]]
    run -1 gridpath stress maze -- sh -c 'echo "oh dear" >&2; exit 3'
    shows "exit status 3" "oh dear"
}

@test "a kernel's finding is replayed only within the program's goal and limits" {
    write_kernel least.c least 1
    sed -i 's/\.max_side/.goal = GRIDPATH_MIN, &/' least.c
    run -1 gridpath check --load least.c
    run -2 gridpath stress maze --input gridpath-findings -- gridpath solve maze
    shows skipped
    run -0 gridpath stress maze --min --input gridpath-findings -- gridpath solve maze --min
}
