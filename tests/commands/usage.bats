#!/usr/bin/env bats
load common

@test "help and version" {
    run -0 gridpath --version
    shows "gridpath 0."
    run -0 gridpath --help
    shows solve stress compare
    run -0 gridpath stress --help
    shows --memory-limit
    run -2 gridpath
}

refused() { # TEXT ARGUMENT...
    run -2 gridpath "${@:2}"
    shows "$1"
}

@test "mistakes are named" {
    refused "unknown command" sovle
    refused "choose one of maze" solve labyrinth
    refused "name a problem" gen
    refused "--frobnicate" check --frobnicate
    refused "ROWSxCOLS" gen maze --size 0x5
    refused "2^30" gen maze --size 100000x100000
    refused "no path" gen honeycomb --size 5x2
    refused "LO..HI" gen maze --values 9..1
    refused "choose one of random" gen maze --pattern plaid
    refused "--time needs" stress maze --time soon -- true
    refused "after --" stress maze
    refused "after --load" check mine.c
    refused "unquoted" stress maze -- "python3 mine.py"
    refused "interpreter" stress maze -- "$PLANTED/program.c"
    refused "--kernel" compare old.json:avx2 new.json
    refused "no kernel is named" check --kernel warp
    refused "usage" compare builtin
    refused "cannot write" bench --json absent/out.json
}

@test "an option takes several values, or is repeated" {
    [[ $(gridpath gen goldmine --size 1x1 2x2 | cksum) == $(gridpath gen --size 1x1 --size 2x2 goldmine | cksum) ]]
    run -0 gridpath list --kernel memo neon
    ((${#lines[@]} == 3))
}
