#!/usr/bin/env bats
load common

NAMED=(maze honeycomb goldmine lattice seam alignment dtw levenshtein needleman-wunsch smith-waterman ctc)

# Between them, these have every kind of rule. The last has the most moves that a problem can have.
write_problems() { # LONGEST_SIDE
    local sides="\"rows\": [1, $1], \"cols\": [1, $1]"
    echo "{$sides"', "moves": [[1, 0], [0, 1]], "symbols": ".o#", "wall": 2, "no_path": -1}' >walls.json
    echo "{$sides"', "moves": [[1, 0], [1, 1]], "shape": "triangle", "start": "left", "end": "bottom",
        "values": [-2147483648, 2147483647], "goal": "min"}' >triangle.json
    echo "{$sides"', "moves": [[-2, 1], [1, 0]], "odd_moves": [[1, 2], [-1, 3]], "start": "top",
        "end": "right", "band": 3, "wall": -1}' >columns.json
    echo "{$sides"', "moves": [[1, 2], [2, 1]], "goal": "min", "values": [-9, 9]}' >knight.json
    jq -n "{$sides"', moves: [range(1; 5) as $d | range(-8; 0) | [$d, .]], start: "top", end: "bottom",
        odd_moves: [range(5; 9) as $d | range(-8; 0) | [$d, .]], band: 4294967295, wall: -2147483648}' >most.json
}

# Writes a kernel, and runs the `check` that `new` recommends.
starts_well() { # PROBLEM FILE 'OPTIONS OF CHECK' [OPTION OF NEW]
    run -0 gridpath new "$1" "$2" "${@:4}"
    (($(wc -l <"$2") < 50))
    run -0 bash -c "$(grep -o 'gridpath check[^#]*' <<<"$output") $3 --json v.json"
    verdicts_are "mine passed"
}

compiles_cleanly() { # FILE...
    for compiler in gcc clang; do
        "$compiler" -std=c11 -O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror \
            -I"$ROOT/kernels/include" -c "$@"
    done
}

@test "a new kernel passes the check that new recommends, and a mistake in it is found" {
    write_problems 12
    mv columns.json "it's mine.json"
    starts_well "it's mine.json" "my kernel.c" "" --min
    starts_well knight.json mine.py "--time 0.3"
    sed -i 's/before + cell/before - cell/' mine.py
    run -1 gridpath check knight.json mine.py
}

@test "new overwrites nothing, and says why it cannot write" {
    gridpath new maze mine.c
    cp mine.c kept
    ln -s absent link.c
    for file in mine.c link.c; do
        run -2 gridpath new seam "$file"
        shows "already exists"
    done
    run -2 gridpath new maze mine.c
    cmp mine.c kept
    run -2 gridpath new "$ROOT/examples/problems/dungeon.json" other.c
    shows 'has no "moves"'
    run -2 gridpath new maze other.rs
    shows "must end in .c"
    run -2 gridpath new other.c maze
    shows "a problem and then a file"
    run -2 gridpath new maze gridpath.py
    run -2 gridpath new maze absent/other.c
    [[ $(echo ./*) == "./kept ./link.c ./mine.c" ]]
}

# bats test_tags=slow
@test "every new kernel in C is short, right and free of warnings" {
    write_problems 70
    for problem in "${NAMED[@]}" ./*.json; do
        starts_well "$problem" "$problem.c" ""
    done
    starts_well seam least.c "" --min
    compiles_cleanly ./*.c
}

# bats test_tags=slow
@test "every new kernel in Python is short and right" {
    write_problems 40
    for problem in "${NAMED[@]}" ./*.json; do
        starts_well "$problem" "${problem%.json}.py" "--time 0.5"
    done
    starts_well seam least.py "--time 0.5" --min
}

# bats test_tags=slow
@test "new kernels pass fuzzing" {
    write_problems 40
    for problem in honeycomb dtw smith-waterman ctc columns.json most.json; do
        gridpath new "$problem" "$problem.c"
        run -0 gridpath fuzz "$problem" "$problem.c" --time 1 --seed 1
    done
}
