#!/usr/bin/env bats
# What was written or built against release 0.2 keeps working. Its own output is in the fixtures.
load common

RELEASE=$FIXTURES/release-0.2
PROBLEMS=$RELEASE/problems-0.2
RESULTS=$RELEASE/results-0.2
export PYTHONDONTWRITEBYTECODE=1

setup_file() {
    export KERNELS=$BATS_FILE_TMPDIR/kernels.so
    cc -shared -fPIC -I"$RELEASE" "$RELEASE/kernels.c" -L"$BUILD/$LIB" -l:libgridpath.so.0 \
        -Wl,-rpath,"$BUILD/$LIB" -o "$KERNELS"
}

judges_released_kernels() { # FILE
    run -1 gridpath check --load "$1" --kernel in_order path_alone late_path never_closed
    [[ $(grep -cE '^(in_order|path_alone) .* ok$' <<<"$output") == 2 ]]
    shows "FAIL late_path" "FAIL never_closed"
    run -0 gridpath check "$PROBLEMS/bricks.json" --load "$1" --kernel bricks
}

# Each finding is named after the kernel that it was found in.
replays() { # WRONG RIGHT [OPTION]...
    local finding=("$RELEASE/findings-0.2/$1"-*.in)
    run -1 gridpath check --load "$KERNELS" --kernel "$1" --input "${finding[0]}" "${@:3}"
    shows "FAIL $1"
    run -0 gridpath check --load "$KERNELS" --kernel "$2" --input "${finding[0]}" "${@:3}"
}

use_problem_files() {
    local name
    for name in bricks pyramid knight digits; do
        echo "== $name"
        gridpath solve "$PROBLEMS/$name.json" "$PROBLEMS/$name.in"
        gridpath solve "$PROBLEMS/$name.json" "$PROBLEMS/$name.in" --path --table
        gridpath gen "$PROBLEMS/$name.json" | tee generated.in
        gridpath solve "$PROBLEMS/$name.json" generated.in
    done
    echo "== bare"
    gridpath gen "$PROBLEMS/bare.json" --size 2x3
}

# A figure's seed holds three flags, and above them an amount.
generate_figure() { # PATTERN
    local problem seed
    for problem in maze honeycomb goldmine lattice seam alignment; do
        gridpath gen "$problem" --pattern "$1" --size 70x67 --values -2147483648..2147483647
    done
    # Each case takes the next seed, so these reach every set of flags with many amounts.
    for seed in 0 50 100; do
        gridpath gen goldmine --pattern "$1" --size {9..33}x21 {1..25}x1 --values 3..255 --seed "$seed"
    done
    gridpath gen seam --pattern "$1" --size 300x4 --values 0..1000 --seed 57
}

generate_patterns() { # PROBLEM [OPTION]...
    local pattern
    for pattern in random constant lowest extremes sparse holes row column diagonal ridges checker \
        ramp cliff rivals zigzag lead hump patches trail; do
        gridpath gen "$@" --pattern "$pattern" --seed 11
    done
}

print_checksums() {
    local name
    for name in zigzag lead hump patches trail; do
        echo "$name $(generate_figure "$name" | cksum)"
    done
    for name in u8 i32 f32 f64; do
        echo "$name $(generate_patterns maze --size 13x21 --type "$name" | cksum)"
    done
    echo "signed-f32 $(generate_patterns goldmine --size 1x9 9x7 --type f32 --values -2147483648..2147483647 | cksum)"
    echo "alignment $(generate_patterns alignment --size 21x13 | cksum)"
    for name in bricks pyramid knight digits; do
        echo "$name $(generate_patterns "$PROBLEMS/$name.json" | cksum)"
    done
    echo "bare $(gridpath gen "$PROBLEMS/bare.json" | cksum)"
}

@test "the header keeps its values, sizes and offsets" {
    cc -I"$RELEASE" "$RELEASE/layout.c" -o released
    cc -I"$BUILD/include" "$RELEASE/layout.c" -o current
    ./released >released.txt
    ./current | diff released.txt -
}

@test "a built program runs with today's shared library" {
    cc -I"$RELEASE" "$RELEASE/program.c" -L"$BUILD/$LIB" -l:libgridpath.so.0 -o program
    LD_LIBRARY_PATH=$BUILD/$LIB ./program | diff "$RELEASE/program.out" -
}

@test "a program's source builds with today's header" {
    cc -std=c11 -Wall -Wextra -Werror -I"$BUILD/include" "$RELEASE/program.c" "$BUILD/$LIB/libgridpath.a" -o program
    ./program | diff "$RELEASE/program.out" -
}

@test "a kernel file's source loads" {
    cp "$RELEASE/kernels.c" .
    judges_released_kernels kernels.c
}

@test "a built kernel file loads" {
    judges_released_kernels "$KERNELS"
}

@test "findings with real cells replay" {
    replays drops_fractions sound_f32
    replays never_closed sound_f64
}

@test "a finding replays with the problem file that it holds" {
    replays ignores_walls bricks
}

@test "a finding replays under its reference" {
    replays two_rows by_columns --reference "$KERNELS:all_rows"
}

@test "a program's finding replays" {
    finding=("$RELEASE"/findings-0.2/pyramid*.in)
    run -1 gridpath stress --input "${finding[0]}" -- gridpath solve "$PROBLEMS/pyramid.json" --min
    shows WA
    run -0 gridpath stress --input "${finding[0]}" -- gridpath solve "$PROBLEMS/pyramid.json"
}

@test "problem files mean the same" {
    use_problem_files >used.txt
    diff "$RELEASE/problems.out" used.txt
}

@test "a problem file's sample is sent first" {
    run -1 gridpath stress "$PROBLEMS/bricks.json" --time 0 -- sh -c 'test -f first.in || cat >first.in'
    diff "$PROBLEMS/bricks-sample.in" first.in
}

@test "saved results open, with every series" {
    for results in "$RESULTS"/*.json; do
        run -0 gridpath compare "$results" "$results" --json compared.json
        jq -r '.comparisons[] | "\(.name) \(.old * 1e9 | round) ns"' compared.json
    done >opened.txt
    LC_ALL=C sort opened.txt | diff "$RELEASE/results.out" -
}

@test "today's results pair with saved ones" {
    gridpath bench "$PROBLEMS/bricks.json" --kernel best --path --size 6x5 --json today.json
    run -0 gridpath compare "$RESULTS/bench-problem.json" today.json --kernel best --threshold 1000 --json compared.json
    jq -e '.comparisons | length == 1 and all(.old > 0 and .new > 0)' compared.json
}

@test "gen writes the same bytes" {
    print_checksums >sums.txt
    diff "$RELEASE/gen.txt" sums.txt
}

@test "a Python kernel file loads" {
    cp "$RELEASE/kernels.py" .
    run -1 gridpath check --load kernels.py --kernel on_lists every_option with_rules declines_rows trips_on_walls
    shows "FAIL trips_on_walls" "1 finding " declined
    run -0 gridpath check "$PROBLEMS/bricks.json" --load kernels.py --kernel of_the_file
}

@test "a Python script prints the same" {
    PYTHONPATH=$BUILD/libexec/gridpath/python "$PYTHON" "$RELEASE/script.py" >printed.txt
    diff "$RELEASE/script.out" printed.txt
}
