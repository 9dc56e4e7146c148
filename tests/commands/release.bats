#!/usr/bin/env bats
# What was written or built against release 0.1 keeps working. Its own output is in the fixtures.
load common

RELEASE=$FIXTURES/release-0.1

judges_released_kernels() { # FILE
    run -0 gridpath check --load "$1" --kernel in_order by_name
    [[ $(grep -c ' ok$' <<<"$output") == 2 ]]
    run -1 gridpath check --load "$1" --kernel wrong_path
    shows "FAIL wrong_path"
}

# Every problem, both cell types, and thin shapes. Seeds 0 to 7 reach each placing of `rivals`.
generate() { # PATTERN
    local problem seed
    for problem in maze honeycomb goldmine lattice seam; do
        gridpath gen "$problem" --pattern "$1" --size 1x9
        gridpath gen "$problem" --pattern "$1" --size 67x70 --values -2147483648..2147483647
    done
    for seed in {0..7}; do
        gridpath gen goldmine --pattern "$1" --size 13x21 9x1 --values 3..255 --seed "$seed"
    done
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
    cc -shared -fPIC -I"$RELEASE" "$RELEASE/kernels.c" -L"$BUILD/$LIB" -l:libgridpath.so.0 \
        -Wl,-rpath,"$BUILD/$LIB" -o kernels.so
    judges_released_kernels kernels.so
}

@test "gen writes the same bytes" {
    while read -r pattern _; do
        echo "$pattern $(generate "$pattern" | cksum)"
    done <"$RELEASE/gen.txt" >sums.txt
    diff "$RELEASE/gen.txt" sums.txt
}
