#!/usr/bin/env bats
# Whatever was built against a release, or stored by it, keeps working. Each fixtures/release-*
# folder has what that release's own code wrote, so no file in it may be regenerated.
load common

R1=$FIXTURES/release-0.1 R2=$FIXTURES/release-0.2 R3=$FIXTURES/release-0.3
export PYTHONDONTWRITEBYTECODE=1

# Builds each release's kernel file against that release's header.
setup_file() {
    local release
    for release in "$FIXTURES"/release-*; do
        cc -shared -fPIC -I"$release" "$release/kernels.c" -L"$BUILD/$LIB" -l:libgridpath.so.0 \
            -Wl,-rpath,"$BUILD/$LIB" -o "$(built "$release")"
    done
}

built() { # RELEASE
    echo "$BATS_FILE_TMPDIR/${1##*/}.so"
}

# Checks the right and the wrong kernels together, and requires a finding in just the wrong ones.
judges() { # FILE "RIGHT..." "WRONG..."
    local right wrong
    read -ra right <<<"$2"
    read -ra wrong <<<"$3"
    rm -rf found
    run -1 gridpath check --load "$1" --kernel "${right[@]}" "${wrong[@]}" --out found
    [[ $(jq -r .kernel found/*.json | sort -u) == "$(printf '%s\n' "${wrong[@]}" | sort)" ]]
}

# Each finding is named after the kernel that it was found in. It must fail there, and nowhere else.
replays() { # FOLDER FILE WRONG RIGHT [OPTION]...
    run -1 gridpath check --load "$2" --kernel "$3" --input "$1/$3"-*.in "${@:5}"
    run -0 gridpath check --load "$2" --kernel "$4" --input "$1/$3"-*.in "${@:5}"
}

print_opened() { # RESULTS...
    local results
    for results in "$@"; do
        gridpath compare "$results" "$results" --json compared.json >/dev/null
        jq -r '.comparisons[] | "\(.name) \(.old * 1e9 | round) ns"' compared.json
    done | LC_ALL=C sort
}

use_problem_files() { # FOLDER NAME...
    local name
    for name in "${@:2}"; do
        echo "== $name"
        gridpath solve "$1/$name.json" "$1/$name.in"
        gridpath solve "$1/$name.json" "$1/$name.in" --path --table
        gridpath gen "$1/$name.json" | tee generated.in
        gridpath solve "$1/$name.json" generated.in
    done
}

# Every problem, both cell types, and thin shapes. Seeds 0 to 7 reach each placing of `rivals`.
generate_pattern() { # PATTERN
    local problem seed
    for problem in maze honeycomb goldmine lattice seam; do
        gridpath gen "$problem" --pattern "$1" --size 1x9
        gridpath gen "$problem" --pattern "$1" --size 67x70 --values -2147483648..2147483647
    done
    for seed in {0..7}; do
        gridpath gen goldmine --pattern "$1" --size 13x21 9x1 --values 3..255 --seed "$seed"
    done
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

generate_each_pattern() { # PROBLEM [OPTION]...
    local pattern
    for pattern in random constant lowest extremes sparse holes row column diagonal ridges checker \
        ramp cliff rivals zigzag lead hump patches trail; do
        gridpath gen "$@" --pattern "$pattern" --seed 11
    done
}

checksums_of_0_2() {
    local name
    for name in zigzag lead hump patches trail; do
        echo "$name $(generate_figure "$name" | cksum)"
    done
    for name in u8 i32 f32 f64; do
        echo "$name $(generate_each_pattern maze --size 13x21 --type "$name" | cksum)"
    done
    echo "signed-f32 $(generate_each_pattern goldmine --size 1x9 9x7 --type f32 --values -2147483648..2147483647 | cksum)"
    echo "alignment $(generate_each_pattern alignment --size 21x13 | cksum)"
    for name in bricks pyramid knight digits; do
        echo "$name $(generate_each_pattern "$R2/problems-0.2/$name.json" | cksum)"
    done
    echo "bare $(gridpath gen "$R2/problems-0.2/bare.json" | cksum)"
}

checksums_of_0_3() {
    local name
    for name in u8 i32 f32 f64; do
        echo "pair-$name $(generate_each_pattern dtw --size 13x21 --dims 3 --type "$name" | cksum)"
    done
    echo "cosine $(generate_each_pattern dtw --size 9x7 --metric cosine --values -1..1 | cksum)"
    echo "band $(generate_each_pattern dtw --size 21x13 --band 2 | cksum)"
    echo "corridor $(generate_each_pattern "$R3/problems-0.3/corridor.json" | cksum)"
}

# These are the totals alone, to six digits, since the last bits of `cosine` may change.
solve_pair_files() {
    local file dims metric
    for file in "$R3"/pairs-0.3/*; do
        read -r _ _ dims <"$file"
        for metric in sqeuclidean euclidean cityblock cosine; do
            printf '%s %s %.6g %.6g\n' "${file##*/}" $metric \
                "$(gridpath solve dtw "$file" --metric $metric)" \
                "$(gridpath solve dtw "$file" --metric $metric --dims "$dims" --band 0)"
        done
    done
}

@test "the header keeps its values, sizes and offsets" {
    for release in "$FIXTURES"/release-*; do
        cc -I"$release" "$release/layout.c" -o released
        cc -I"$BUILD/include" "$release/layout.c" -o current
        ./released >released.txt
        ./current | diff released.txt -
    done
}

@test "a built program runs with today's shared library" {
    for release in "$FIXTURES"/release-*; do
        cc -I"$release" "$release/program.c" -L"$BUILD/$LIB" -l:libgridpath.so.0 -o program
        LD_LIBRARY_PATH=$BUILD/$LIB ./program | diff "$release/program.out" -
    done
}

@test "a program's source builds with today's header" {
    for release in "$FIXTURES"/release-*; do
        cc -std=c11 -Wall -Wextra -Werror -I"$BUILD/include" "$release/program.c" \
            "$BUILD/$LIB/libgridpath.a" -o program
        ./program | diff "$release/program.out" -
    done
}

# bats test_tags=slow
@test "a kernel file loads, built or as source" {
    for file in "$(built "$R1")" "$R1/kernels.c"; do
        judges "$file" "in_order by_name" wrong_path
    done
    for file in "$(built "$R2")" "$R2/kernels.c"; do
        judges "$file" "in_order path_alone" "late_path never_closed"
        run -0 gridpath check "$R2/problems-0.2/bricks.json" --load "$file" --kernel bricks
    done
    for file in "$(built "$R3")" "$R3/kernels.c"; do
        judges "$file" in_order "wide_pair_band wrong_metric"
    done
}

# bats test_tags=slow
@test "a Python kernel file loads" {
    judges "$R2/kernels.py" "on_lists every_option with_rules declines_rows" trips_on_walls
    run -0 gridpath check "$R2/problems-0.2/bricks.json" --load "$R2/kernels.py" --kernel of_the_file
    judges "$R3/kernels.py" every_option "first_value_only ignores_band"
}

@test "a Python script prints the same" {
    PYTHONPATH=$BUILD/libexec/gridpath/python "$PYTHON" "$R2/script.py" >printed.txt
    diff "$R2/script.out" printed.txt
}

@test "findings replay: real cells, a problem file, and a reference" {
    set -- "$R2/findings-0.2" "$(built "$R2")"
    replays "$@" drops_fractions sound_f32
    replays "$@" never_closed sound_f64
    replays "$@" ignores_walls bricks
    replays "$@" two_rows by_columns --reference "$2:all_rows"
}

@test "findings replay: bands, pairs, earlier calls, and a leak" {
    set -- "$R3/findings" "$(built "$R3")"
    replays "$@" wide_band sound_grid
    replays "$@" wide_pair_band sound_pair
    replays "$@" wrong_metric sound_cosine
    replays "$@" stale_band sound_pair
    replays "$@" leaks sound_pair
    replays "$@" never_substitutes sound_edits --reference "$2:edits"
}

@test "findings of Python kernels replay" {
    replays "$R3/findings" "$R3/kernels.py" first_value_only sound_pair
    replays "$R3/findings" "$R3/kernels.py" ignores_band sound_grid
    # Only a C kernel's leak can be proved, so the finding of a Python leak is tried on one.
    run -1 gridpath check --load "$(built "$R3")" --kernel leaks --input "$R3"/findings/keeps_copies-*.in
    run -0 gridpath check --load "$R3/kernels.py" --kernel sound_pair --input "$R3"/findings/keeps_copies-*.in
}

@test "findings of programs replay" {
    set -- gridpath stress --input "$R2"/findings-0.2/pyramid*.in -- gridpath solve "$R2/problems-0.2/pyramid.json"
    run -1 "$@" --min
    run -0 "$@"
    set -- gridpath stress --input "$R3"/findings/gridpath-lattice-*.in -- gridpath solve lattice
    run -1 "$@"
    run -0 "$@" --band 1
}

@test "problem files mean the same" {
    {
        use_problem_files "$R2/problems-0.2" bricks pyramid knight digits
        echo "== bare"
        gridpath gen "$R2/problems-0.2/bare.json" --size 2x3
    } >used.txt
    diff "$R2/problems.out" used.txt
    use_problem_files "$R3/problems-0.3" corridor warping >used.txt
    diff "$R3/problems.out" used.txt
}

@test "a problem file's sample is sent first" {
    run -1 gridpath stress "$R2/problems-0.2/bricks.json" --time 0 -- sh -c 'test -f first.in || cat >first.in'
    diff "$R2/problems-0.2/bricks-sample.in" first.in
}

@test "a test set opens whole, and has the same answers" {
    problem=$R3/problems-0.3/corridor.json
    # shellcheck disable=SC2016 # the program's own argument
    run -0 gridpath stress "$problem" --input "$R3/test-set" -- sh -c 'gridpath solve "$0" | tee -a answers' "$problem"
    # Each total is followed by a route, which may be any of the best.
    diff <(grep -h "^[0-9]" "$R3"/test-set/*.out) <(grep "^[0-9]" answers)
}

@test "pair files give the same totals" {
    solve_pair_files >totals.txt
    diff "$R3/pairs.out" totals.txt
}

@test "saved results open, with every series" {
    print_opened "$R2"/results-0.2/*.json | diff "$R2/results.out" -
    print_opened "$R3"/results/{bench,compare}-*.json | diff "$R3/results.out" -
    run -0 gridpath compare "$R3"/results/instructions.json{,} --json counts.json
    jq -e '.comparisons[0].old == 14633' counts.json
}

@test "today's results pair with saved ones" {
    pairs_with() { # SAVED BENCH-ARGUMENT...
        when_idle bench "${@:2}" --kernel best --json today.json
        run -0 gridpath compare "$1" today.json --kernel best --threshold 100000 --json compared.json
        jq -e '[.comparisons[] | select(.old > 0 and .new > 0)] | length == 1' compared.json
    }
    pairs_with "$R2/results-0.2/bench-problem.json" "$R2/problems-0.2/bricks.json" --path --size 6x5
    pairs_with "$R3/results/bench-pairs.json" dtw --metric cosine --dims 3 --band 5 --size 20x30
}

@test "gen writes the same bytes" {
    while read -r pattern _; do
        echo "$pattern $(generate_pattern "$pattern" | cksum)"
    done <"$R1/gen.txt" >sums.txt
    diff "$R1/gen.txt" sums.txt
    checksums_of_0_2 | diff "$R2/gen.txt" -
    checksums_of_0_3 | diff "$R3/gen.txt" -
}
