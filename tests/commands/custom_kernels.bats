#!/usr/bin/env bats
# Kernels of problem files, and kernels with a reference of their own.
load common

problems=$ROOT/examples/problems

setup_file() {
    cc -O2 -shared -fPIC -I"$ROOT/kernels/include" "$PLANTED/custom.c" -o "$BATS_FILE_TMPDIR/custom.so"
    export CUSTOM=$BATS_FILE_TMPDIR/custom.so
}

@test "an entry solves the problem file, and a square stays square while it shrinks" {
    cp "$problems/triangle.json" .
    run -1 gridpath check triangle.json --load "$CUSTOM" --kernel triangle triangle_wrong --json v.json
    verdicts_are "triangle passed, triangle_wrong failed"
    shows "5x5 triangle"
    rm triangle.json
    run -1 replay "$output"
    run -1 gridpath fuzz "$problems/triangle.json" --load "$CUSTOM" --kernel triangle_wrong --time 60
    run -2 gridpath check --load "$CUSTOM" --kernel triangle
    shows "problem file"
}

@test "no path is an answer" {
    run -1 gridpath check "$problems/walls.json" --load "$CUSTOM" --kernel walls walls_never_closed --json v.json
    verdicts_are "walls passed, walls_never_closed failed"
    shows "no path"
}

@test "the library and a user's kernel are checked and raced on a problem file" {
    run -0 gridpath check "$problems/walls.json" --kernel best memo
    run -0 when_idle bench "$problems/triangle.json" --load "$CUSTOM" --kernel triangle best --size 40x40 --json old.json
    shows "triangle 40x40" rolling
    run -0 gridpath compare old.json old.json
    run -3 gridpath compare "$CUSTOM:triangle" builtin:memo --problem "$problems/triangle.json" --size 40x40 --instructions
}

# bats test_tags=slow
@test "a brute force is the reference where it is quick enough" {
    slow=(--reference "$CUSTOM:dungeon_slow" --time-limit 0.3)
    run -1 gridpath check --load "$CUSTOM" --kernel dungeon dungeon_wrong "${slow[@]}" --json v.json
    verdicts_are "dungeon passed, dungeon_wrong failed"
    shows "3x1 grid" skipped
    run -1 replay "$output"
    run -1 gridpath fuzz --load "$CUSTOM" --kernel dungeon_wrong "${slow[@]}" --time 60
    run -0 when_idle bench --load "$CUSTOM" --kernel dungeon "${slow[@]}" --size 6x6
    lacks $'\nrolling'
    run -1 gridpath compare "$CUSTOM:dungeon" "$CUSTOM:dungeon_wrong" "${slow[@]}" --size 6x6 --instructions
}

@test "a reference that crashes, or answers nothing, is the one at fault" {
    run -2 gridpath check --load "$CUSTOM" --kernel dungeon --reference "$CUSTOM:dungeon_crashes"
    shows "dungeon_crashes, is at fault"
    run -2 gridpath check --load "$CUSTOM" --kernel dungeon --reference "$PLANTED/manners.c:declines"
    shows "answered nothing"
}
