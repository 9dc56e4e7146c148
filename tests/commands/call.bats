#!/usr/bin/env bats
# From a finding to its cause: `call` under the usual tools.
load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    cp "$PLANTED/located.c" .
    gridpath check --load located.c --kernel past_end aborts remembers --out found >check.txt || true
}

setup() {
    cd "$BATS_FILE_TMPDIR" || return
}

place_of() { # KERNEL
    echo "located.c:$(grep -n "/\* $1 \*/" located.c | cut -d: -f1)"
}

calls() { # KERNEL ARGUMENT...
    gridpath call --load located.c --kernel "$1" --input found/"$1"-*.in "${@:2}"
}

@test "gdb stops in the kernel, on a finding's input" {
    run -0 calls remembers -- gdb -nx -batch -ex 'break remembers' -ex run -ex 'print task->cols' --args
    shows "Breakpoint 1, remembers" "\$1 = 2"
}

@test "every kind of gdb gets --args once, and no other tool does" {
    mkdir -p tools
    for name in gdb gdb-multiarch aarch64-linux-gnu-gdb cgdb gdbserver; do
        ln -sf "$(type -P echo)" tools/$name
    done
    words() { PATH=$PWD/tools:$PATH gridpath call maze --kernel best --size 2x2 -- "$@"; }
    for name in gdb-multiarch aarch64-linux-gnu-gdb cgdb; do
        [[ $(words $name -q) == "-q --args /"* ]]
    done
    [[ $(words env gdb -q) == "-q --args /"* ]]
    [[ $(words gdb-multiarch --args) == "--args /"* ]]
    [[ $(words gdbserver script.gdb) == "script.gdb /"* ]]
}

@test "valgrind names the line of an over-read" {
    run -139 calls past_end -- valgrind -q
    shows "cell_at ($(place_of past_end))"
    calls remembers -- valgrind -q --leak-check=full --error-exitcode=9
}

@test "perf finds the time in the kernel" {
    perf record -q -e cpu-clock -o probe.data true || skip "perf cannot record on this system"
    export HOME=$BATS_TEST_TMPDIR
    # On a busy machine --time may allow few calls. So one call must give many samples by itself,
    # and the share is taken among the program's own functions, without the system's start-up work.
    gridpath call --load "$ROOT/examples/maze_kernel.c" --size 4096x4096 --time 0.2 -- perf record -q -e cpu-clock
    perf report --stdio --sort dso,symbol |
        awk '$2 ~ /-kernel$/ { all += $1; if ($4 == "two_rows") own += $1 } END { exit !(own > 0.8 * all) }'
}

@test "a finding comes with its layout and its earlier calls, and the output is shown" {
    run -0 calls remembers
    [[ $output == *"cols 2 stride 2"*"cols 1 stride 2"*"remembers gave 1" ]]
    run -139 calls past_end
    shows "about to read row 0" "Segmentation fault"
    run -7 calls remembers -- sh -c '"$@"; exit 7' sh
}

@test "it calls Python, pairs, files of grids, built files and our own kernels" {
    gridpath gen lattice --size 30x40 --values 0..9 >grid.txt
    run -0 gridpath call --load "$ROOT/examples/min_path_sum.py" --input grid.txt --time 0.01
    shows "min_path_sum gave $(gridpath solve lattice --min grid.txt)" "more times"
    run -0 gridpath call --load "$ROOT/examples/banded_dtw.c" --size 20x30 --dims 2 --band 3 --seed 5
    shows "gave $(gridpath gen dtw --size 20x30 --dims 2 --seed 5 | gridpath solve dtw --dims 2 --band 3)"
    cc -shared -fPIC -I"$ROOT/kernels/include" "$ROOT/examples/maze_kernel.c" -o built.so
    run -0 gridpath call --load built.so --input grid.txt
    shows "two_rows gave $(gridpath solve maze grid.txt)"
    run -0 gridpath call seam --kernel best --path --size 7x9
    shows "a path of 7 positions"
}

@test "a mistake is exit 2, with what to do" {
    run -2 gridpath call --load located.c
    shows "past_end, aborts" --kernel
    run -2 calls aborts -- no-such-tool
    shows no-such-tool install
    run -2 gridpath call --load located.c --kernel aborts --size 51x1
    shows "does not take those grids" "sides to 50"
    run -2 gridpath call maze
    shows "name a kernel file"
}

@test "a crash names its function and line, and each finding prints the line for gdb" {
    output=$(<check.txt)
    shows "at cell_at ($(place_of past_end)), called from past_end (located.c:" "at aborts ($(place_of aborts))"
    line=$(sed -n 's/^  debug: \(.*aborts.*\) --args$/\1 -nx -batch -ex run -ex bt --args/p' check.txt)
    run -0 bash -c "$line"
    shows SIGABRT "$(place_of aborts)"
    run -1 gridpath check --load located.c --kernel aborts --input found/aborts-*.in
    shows "$(place_of aborts)"
}

@test "a hang names its line" {
    run -1 gridpath check --load located.c --kernel spins --time-limit 0.2 --out hung
    shows "at spins ($(place_of spins))"
}

@test "the log has the output for the shrunk input alone, and only if there is any" {
    [[ $(<"$(echo found/past_end-*.log)") == "about to read row 0" ]]
    [[ $(<"$(echo found/remembers-*.log)") == $'cols 2 stride 2\ncols 1 stride 2' ]]
    [[ $(echo found/aborts-*) != *.log* ]]
}

@test "a sanitizer's report is kept, and names the kernel's line even inside memcpy" {
    run -1 gridpath fuzz --load located.c --kernel short_copy --time 120 --seed 1 --out fuzzed
    shows "at short_copy ($(place_of short_copy))" ".json and .log"
    grep -q "heap-buffer-overflow" fuzzed/*.log
    run -134 gridpath call --load located.c --kernel short_copy --input fuzzed/*.in
    shows "$(place_of short_copy)"
}

@test "Python's output and traceback are kept, and a program's errors" {
    printf 'import gridpath\n@gridpath.kernel("maze")\ndef noisy(grid):\n    print("got", grid)\n    return grid[1]\n' >noisy.py
    run -1 gridpath check --load noisy.py --out python
    output=$(cat python/*.log)
    [[ $output == "got [[0]]"*"line 5"*IndexError* ]]
    run -1 gridpath call --load noisy.py --input python/*.in
    shows "got [[0]]" IndexError
    run -1 gridpath stress maze --max-side 1 --values 0..1 --out program -- sh -c 'echo oops >&2; exit 3'
    [[ $(cat program/*.log) == oops ]]
}

@test "a small wrong answer shows the right table beside its grid" {
    run -1 gridpath check --load "$ROOT/examples/faulty_kernel.c" --out table
    shows "cells     right table" " 1 [2]     1 [5]" "[3] 0     [3] 3"
    printf '2 3\n1 2 3\n4 5 6\n' >small.in
    run -1 gridpath stress lattice --band 0 --input small.in -- echo 0
    shows "[1][2](3)    [ 1][ 3]  -" "(4)[5][6]      - [ 8][14]"
    run -1 gridpath stress lattice --input small.in --reference "echo 1" -- echo 0
    lacks "right table"
}

# shellcheck disable=SC2016 # The backticks are part of the name.
# bats test_tags=slow
@test "a plot is a small SVG file with the path, and a name in it stays text" {
    gridpath gen maze >'a<b>&"`x`.txt'
    run -0 gridpath solve maze 'a<b>&"`x`.txt' --band 200 --plot big.svg
    (($(wc -c <big.svg) < 5000000))
    "$PYTHON" -c 'import sys, xml.etree.ElementTree as tree; print(*tree.parse(sys.argv[1]).getroot().itertext())' big.svg >words.txt
    grep -qF 'maze: a<b>&"`x`.txt' words.txt
    grep -qF "band 200, greatest total $output" words.txt
    grep -q '<image' big.svg
    grep -q 'rgb(224, *32, *42)' big.svg
    for cells in '1 1 7' '1 3 1e300 -1e300 0' '2 1 -inf 1'; do
        echo '{"moves": [[0, 1], [1, 0]], "no_path": "none"}' >open.json
        gridpath solve open.json --format judge --type f64 --plot small.svg <<<"$cells"
        grep -q '<image' small.svg && rm small.svg
    done
    run -2 gridpath solve maze --plot picture.png </dev/null
    shows FILE.svg
}
