#!/usr/bin/env bats
load common

setup_file() {
    cc -O2 "$PLANTED/program.c" -o "$BATS_FILE_TMPDIR/judged"
    PATH=$BATS_FILE_TMPDIR:$PATH
}

finds() { # PROBLEM FAULT VERDICT FEWEST_CELLS [OPTION]...
    run -1 gridpath stress "$1" --out "$2" "${@:5}" -- judged "$1" "$2"
    shows ": $3 ("
    (($(cells_in "$2"/*.in) <= 2 * $4))
    run -1 replay "$output"
    shows ": $3 ("
}

@test "strict readers pass" {
    for problem in maze honeycomb goldmine; do
        run -0 gridpath stress "$problem" --time 0.5 -- judged "$problem"
        shows "no failure in" slowest "peak memory"
    done
    cc -O2 "$ROOT/examples/solution.c"
    run -0 gridpath stress maze --time 0 -- ./a.out
    run -0 gridpath stress goldmine --time 0 -- python3 "$ROOT/examples/solution.py"
    run -0 gridpath stress seam --time 0 --min --values -9..9 --max-side 30 -- gridpath solve seam --min
}

@test "wrong answers" {
    finds goldmine rows-first WA 4
    finds goldmine greedy WA 6
    finds goldmine stale WA 4
    finds honeycomb unreachable WA 6
    finds maze short WA 328
    finds maze debug-table WA 1
    shows "its output" "0 0 0"
}

@test "runtime errors" {
    finds goldmine second-row RE 2
    finds maze reads-file RE 1
    shows "not to have read standard input"
    ulimit -Ss 8192
    finds maze deep RE 500
}

@test "limits" {
    finds maze zero-memo TLE 200 --time-limit 0.5
    finds maze never-reads TLE 1 --time-limit 0.3
    finds maze hoards MLE 1 --memory-limit 50
    finds maze floods OLE 1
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
