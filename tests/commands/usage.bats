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
    refused "is not a problem" stress mine.c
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

@test "kernel files may be plain arguments, on either side of the problem" {
    needs_ordinary_build
    write_kernel right.c right 0
    write_kernel wrong.c wrong 1
    gridpath gen maze --size 3x4 >grid.in
    run -0 gridpath check right.c maze --input grid.in --json v.json
    verdicts_are "right passed"
    run -1 gridpath check maze right.c --input grid.in wrong.c --json v.json
    verdicts_are "right passed, wrong failed"
    run -0 gridpath call right.c:right --size 3x4
    refused "no kernel is named" check right.c:absent
    refused "a :NAME too" check right.c:right wrong.c
    refused "would overwrite right.c" bench right.c --json right.c
}

@test "a file's name does not change what an option means" {
    touch best 4x4
    run -0 gridpath list --kernel rolling best
    ((${#lines[@]} == 3))
    [[ $(gridpath solve maze --kernel rolling best <<<"[[1,2]]") == 3 ]]
    [[ $(gridpath gen goldmine --size 3x3 4x4 | head -1) == 2 ]]
    echo "[[4,5]]" >cells
    [[ $(gridpath solve maze --kernel rolling cells) == 9 ]]
}

@test "a problem file may end in .JSON, and share its name with an input" {
    gridpath describe lattice | tee P.JSON >own.json
    printf '2 2\n1 2\n3 4\n' >own.in
    [[ $(gridpath solve P.JSON own.in) == 8 ]]
    run -0 gridpath stress own.json --input own.in -- echo 8
    run -1 gridpath stress own.json --input own.in -- echo 7
}

@test "the least side that has a path is named, however far off it is" {
    refused "needs 20000 rows for 20000 columns" gen alignment --size 1x20000
    refused "cannot cross a 1x200000 grid" gen alignment --size 1x200000
    refused "needs a width of 3" gen honeycomb --size 5x1
}

@test "no output may overwrite an input, however either is spelt" {
    seq 3 | tee samples y.csv >kept
    mkdir folder
    ln -s samples symbolic
    ln samples hard
    for name in samples ./folder/../samples "$PWD/samples" symbolic hard; do
        refused "would overwrite samples" solve dtw --pair samples y.csv --plot "$name"
    done
    refused "would overwrite" solve dtw --pair y.csv symbolic --plot samples
    refused "would overwrite" solve maze --format matrix --plot samples <hard
    refused "would overwrite" bench maze --input samples --html samples
    cmp samples kept

    write_kernel mine.c mine 0
    gridpath describe lattice | tee problem.json old.json folder/found.json >folder/found.in
    refused "would overwrite mine.c" bench --load mine.c --markdown mine.c
    refused "would overwrite mine.c" bench maze --reference mine.c:mine --json mine.c
    refused "would overwrite mine.c" compare builtin mine.c:mine --json mine.c
    refused "would overwrite samples" bench maze --program "sh 'samples'" --json samples
    refused "would overwrite problem.json" bench problem.json --json problem.json
    refused "would overwrite problem.json" compare builtin mine.c --problem problem.json --json problem.json
    refused "would overwrite old.json" compare old.json new.json --json old.json
    refused "would overwrite folder/found.json" bench maze --input folder/found.in --json folder/found.json
}

@test "two outputs cannot share a name" {
    ln -s report link
    refused "--json and --html would both write report" bench --json report --html ./report
    refused "would both write" bench --markdown link --html report
    refused "--json and --out would both write" bench --json report --out report
    [[ ! -e report ]]
}
