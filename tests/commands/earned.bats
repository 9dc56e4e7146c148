#!/usr/bin/env bats
# A pass is earned: what an oracle skips is replaced, and a run that proves nothing is no pass.
load common

dungeon=$ROOT/examples/problems/dungeon.json
dungeons=$PLANTED/dungeons.py

setup_file() {
    export OWN=$BATS_FILE_TMPDIR/own.so
    cc -O1 -shared -fPIC -I"$ROOT/kernels/include" "$PLANTED/unjudged.c" "$BUILD/$LIB/libgridpath.a" -lm -o "$OWN"
}

held() { # KERNEL REFERENCE [OPTION]...
    gridpath check --load "$OWN" --kernel "$1" --reference "$OWN:$2" "${@:3}"
}

in_dungeon() { # KERNEL REFERENCE [OPTION]...
    gridpath check "$dungeon" --load "$dungeons" --kernel "$1" --reference "$dungeons:$2" "${@:3}"
}

@test "a reference that states no values takes the problem file's" {
    run -1 in_dungeon returns_one small --json v.json
    faults_are wrong-answer
}

# bats test_tags=slow
@test "values that a reference leaves out get a note, and one answer for all proves nothing" {
    run -2 in_dungeon returns_one only_gains --json v.json
    is_undecided "every answer was the same"
    shows "but the reference only 0..100"
    echo '{"symbols": "01", "rows": [1, 3], "cols": [1, 3]}' >bits.json
    printf 'import gridpath\n@gridpath.kernel()\ndef one(g): return sum(r.count("1") for r in g)\n' | tee a.py >b.py
    run -2 gridpath check bits.json --load a.py --reference b.py
    shows "every answer was the same" 'form="judge"'
    run -2 gridpath stress maze --values 0..0 --max-side 3 --time 0 -- echo 0
    shows "every answer was the same" --values
    printf '1 1\n0\n' >zero.txt
    run -0 gridpath stress maze --input zero.txt -- echo 0
}

# bats test_tags=slow
@test "a reference for small grids gets a full plan of them" {
    for seed in 1 2 3; do
        run -1 in_dungeon forward small --seed "$seed"
    done
    run -1 in_dungeon forward declining
    run -0 in_dungeon right small --json v.json
    shows "Largest square 5x5, longest side 5, values -1000..1000" "only run" "up to 9x9"
    jq -e '.subjects[0].inputs > 1500' v.json
}

# bats test_tags=slow
@test "past the reference's reach a crash is a finding, and a time-out only a limit" {
    run -1 held recursive small --json v.json
    faults_are stack-overflow
    shows "past the reference's reach"
    run -1 replay "$output"
    run -0 held slow_when_large small --time-limit 0.1
    shows "grid that has no right answer"
    run -1 gridpath fuzz --load "$OWN" --kernel leaves_grid --reference "$OWN:small" --time 2
}

@test "under a reference a path must stay in the grid, and is said not to be judged further" {
    run -1 held leaves_grid by_goal
    shows "leaves the grid"
    run -0 held stays_inside by_goal
    shows "Not checked: whether its paths keep to the moves"
    run -2 held leaps by_goal
    shows "cannot be judged"
    [[ ! -e gridpath-findings/leaps-maze-wrong-answer-1.in ]]
}

@test "a reference is asked for the kernel's goal" {
    run -0 held for_least by_goal
}

# bats test_tags=slow
@test "a few judged grids among many skipped ones are no pass" {
    # shellcheck disable=SC2016 # for the reference's shell
    run -2 gridpath stress maze --time 0 --max-side 2 --reference '[ "$(head -c 3)" = "1 1" ] && mkdir once && echo 1 || exit 77' -- echo 1
    shows "only 1 input could be judged" --max-side
    run -2 held only_1x1 by_goal --json v.json
    is_undecided only
    shows --input
}

# bats test_tags=slow
@test "a pass says which sizes it never met" {
    run -0 gridpath check --load "$PLANTED/side_effects.c" --kernel copies_gaps
    shows "Not checked: grids of over"
}

@test "a best_path that declines the given grids has not passed" {
    run -2 gridpath check maze --load "$PLANTED/side_effects.c" --kernel declines_paths --input "$FIXTURES/files/clean.txt" --json v.json
    is_undecided "its best_path declined"
}

@test "an interrupted check never says ok" {
    write_kernel mine.c mine 'task->rows == 9 ? kill(getppid(), SIGINT) : 0'
    sed -i '1i #include <signal.h>\n#include <unistd.h>' mine.c
    run -2 gridpath check --load mine.c --json v.json
    is_undecided interrupted
    lacks PASS
}

@test "check --time says how long a slow kernel may take" {
    printf 'import time, gridpath\n@gridpath.kernel("maze", max_side=130)\ndef mine(g): return time.sleep(len(g) * len(g[0]) * 1e-6) or gridpath.best(g, "maze")\n' >slow.py
    run -0 gridpath check --load slow.py --time 0.01
    shows "too slow for" "--time gives it longer"
}

@test "an unknown recurrence is not held to the last bit, and a small error names --tolerance" {
    run -0 held root other_root
    run -1 gridpath check --load "$OWN" --kernel loses_digits
    shows "--tolerance 1e-09"
    run -0 gridpath check --load "$OWN" --kernel loses_digits --tolerance 1e-09
}

@test "an illegal move is shown, and an overflow is not blamed on walls" {
    run -1 gridpath check --load "$OWN" --kernel leaps
    shows "step 1 goes from (1,1) to ("
    run -2 gridpath solve maze --type f32 --format matrix <<<$'-3e38 -3e38\n-3e38 -3e38'
    shows "overflows f32"
    run -2 gridpath solve maze --type f32 --format matrix <<<$'-inf 1.5\n1 1'
    shows walls
}

@test "a Python author is told in Python's words" {
    run -2 gridpath check --load "$dungeons" --kernel right
    shows "names no problem"
    lacks GRIDPATH_
    printf 'import gridpath\n@gridpath.kernel(dtype="uint8", max_side=2)\ndef mine(g): raise gridpath.NoPath\n' >mine.py
    run -1 gridpath check "$ROOT/examples/problems/triangle.json" --load mine.py
    shows "set its dtype" "raise gridpath.NoPath"
    lacks GRIDPATH_
    printf 'import gridpath\n@gridpath.kernel()\ndef mine(t): return sum(t[-1]) + t[len(t[0]) - 1][0] * 0 + [0][len(t[0]) - 1]\n' >mine.py
    run -1 gridpath check "$ROOT/examples/problems/triangle.json" --load mine.py
    shows 'form="judge"'
}
