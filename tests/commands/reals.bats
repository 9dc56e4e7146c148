#!/usr/bin/env bats
# Real cells, and the entry fields that real kernels need.
load common

reals=$PLANTED/reals.c

# bats test_tags=slow
@test "kernels that round differently from ours pass" {
    run -0 gridpath check --load "$reals" --kernel sound backward in_the_middle in_double
    run -0 gridpath fuzz --load "$reals" --kernel sound backward in_the_middle in_double --time 2
    sed 's/INFINITY/1e30F/g' "$ROOT/examples/dtw_kernel.c" | sed 's/max_side = 1500/max_side = 200/' >fast.c
    CFLAGS=-ffast-math run -0 gridpath check --load fast.c
    CFLAGS=-ffast-math run -0 gridpath fuzz --load fast.c --time 1
}

# bats test_tags=slow
@test "a static buffer fails among threads" {
    run -1 gridpath check --load "$reals" --kernel static_buffer
    shows "other threads"
}

@test "a finding ends on small round numbers" {
    run -1 gridpath check --load "$reals" --kernel worst_on_tie whole_numbers
    run -1 grep -E '[0-9]{3}|e' gridpath-findings/*.in
}

@test "a kernel that prepares, and gives only paths, is raced against our paths" {
    run -0 when_idle bench --load "$ROOT/examples/dtw_kernel.c" --kernel dtw best --size 60x90
    shows "random/min/f32/path" "vs blocked" "dtw has a prepare step"
    [[ $(gridpath solve maze --min --load "$ROOT/examples/dtw_kernel.c" <<<$'0.5 2 1\n3 0.25 1') == 1.75 ]]
}

@test "prepare is outside the instruction count" {
    sed 's/    return copy;/    for (volatile int i = 0; i < 100000; i++) continue;\n&/' "$ROOT/examples/dtw_kernel.c" >idle.c
    run -0 gridpath compare --instructions --size 20x20 --threshold 0 "$ROOT/examples/dtw_kernel.c" idle.c
    shows "1 same" "prepare step"
}

@test "solve adds in the cells' type, prints the fewest digits, and names a NaN" {
    [[ $(gridpath solve maze <<<'0.1 0.2 0') == 0.30000000000000004 ]]
    [[ $(gridpath solve maze --type f32 <<<'0.1 0.2 0') == 0.3 ]]
    [[ $(gridpath solve lattice --table <<<$'1.5 -inf 2\n1 1 1') == $'4.5\n1.5 - -\n2.5 3.5 4.5' ]]
    run -2 gridpath solve maze <<<$'1 2 3\n4 nan 6'
    shows "row 2, column 2" NaN
    printf '1 2 3\n4 nan 6\n' >nan.txt
    run -2 gridpath check maze --input nan.txt
    shows "row 2, column 2" NaN
    gridpath gen seam --type f32 --size 30x30 >grid.txt
    run -0 gridpath check seam --kernel best --input grid.txt
    grep -q '\.' grid.txt
}

# bats test_tags=slow
@test "a tolerance replaces the bound that rounding gives" {
    sed 's/answer->real_total = rest\[0\]\[0\];/answer->real_total = rest[0][0] * 1.001;/' "$reals" >off.c
    held=(gridpath check --load off.c --kernel backward --reference "$reals:in_double")
    run -1 "${held[@]}"
    run -1 "${held[@]}" --tolerance 1e-4
    run -0 "${held[@]}" --tolerance 1e-2
    run -0 gridpath check --load off.c --kernel backward --tolerance 1e-2
}

@test "findings of programs and of real kernels are not mixed up" {
    run -1 gridpath stress maze --time 0 --out of_program -- sh -c 'echo -1'
    printf '2 2\n1 2\n3 4\n' >"$(echo of_program/*.in)"
    run -0 gridpath check --kernel best --input of_program
    run -1 gridpath check --load "$PLANTED/reals.c" --kernel whole_numbers --out of_reals
    run -2 gridpath stress --input of_reals -- gridpath solve maze --min
    shows skipped
}

@test "a kernel is not given real cells that it is not owed" {
    for cell in 1e-42 1e12; do
        printf '%s 0.5\n0.5 0.5\n' "$cell" >grid.txt
        run -2 gridpath check maze --load "$ROOT/examples/dtw_kernel.c" --input grid.txt
    done
    printf '1e9 0.5\n0.5 0.5\n' >grid.txt
    run -0 gridpath check maze --load "$ROOT/examples/dtw_kernel.c" --input grid.txt
}
