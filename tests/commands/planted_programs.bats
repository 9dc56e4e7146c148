#!/usr/bin/env bats
# Every planted fault of a program gets its verdict, a small input and a replay.
load common

# bats file_tags=slow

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
