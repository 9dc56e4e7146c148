#!/usr/bin/env bats
# A .py file is a kernel file wherever a .c file is.
load common

kernels=$PLANTED/kernels.py

@test "a LeetCode method passes, and a wrong one is shrunk and replayed" {
    sed 's/max_side=200/max_side=30/' "$ROOT/examples/min_path_sum.py" >right.py
    run -0 gridpath check --load right.py
    run -0 gridpath list --load right.py
    shows "lattice min i32, cells 0..100"
    [[ $(gridpath solve lattice --min --load right.py <<<'[[1,3,1],[1,5,1],[4,2,1]]') == 7 ]]
    sed 's/\[10\*\*9\]/[100]/' right.py >wrong.py
    run -1 gridpath fuzz --load wrong.py --time 60
    shows "no coverage"
    (($(cells_in gridpath-findings/*.in) <= 4))
    run -1 replay "$output"
    [[ ! -e __pycache__ ]]
}

# bats test_tags=slow
@test "the word timings run without numba, and with it their tie fault is found" {
    cp "$ROOT/examples/word_timings.py" .
    "$PYTHON" -c 'import numba'
    run -1 gridpath check --load word_timings.py --kernel usual
    shows "2x2 grid" "not a best one"
    echo 'raise ImportError' >numba.py
    PYTHONPATH=$BUILD/libexec/gridpath/python run -0 "$PYTHON" -B word_timings.py
    shows "0.62 to 0.96 s  found"
    run -0 when_idle bench --load word_timings.py --kernel mended best --size 20x30
    shows "min/0..10/f32/path" mended
}

@test "an exception, a segfault and a missing result are findings" {
    run -1 gridpath check --load "$kernels" --kernel raises segfaults forgets_to_return
    shows ZeroDivisionError "line 14, in raises" "3x1 grid" "segfaults (maze max u8): crash" "must be a number, and is None"
}

@test "a crash that only forking causes is no finding" {
    run -0 gridpath check --load "$kernels" --kernel dislikes_forks
    shows "only in a forked process"
}

@test "the decorator's options, and rules of a kernel's own" {
    run -1 gridpath check --load "$kernels" --kernel every_option own_rules --json v.json
    verdicts_are "every_option passed, own_rules failed"
    shows "4x1 grid"
    run -1 replay "$output"
}

@test "a Python reference judges a C kernel" {
    run -1 gridpath check --load "$PLANTED/custom.c" --kernel dungeon_wrong --reference "$kernels:dungeon"
    run -1 gridpath fuzz --load "$PLANTED/custom.c" --kernel dungeon_wrong --reference "$kernels:dungeon" --time 60
}

# bats test_tags=slow
@test "a slow kernel gets a verdict that says how far it went" {
    cat >slow.py <<'END'
import time, gridpath
@gridpath.kernel("seam", dtype="uint8")
def slow(grid):
    time.sleep(grid.size * 1e-6 * (grid.size > 500))
    return gridpath.best(grid, "seam")
END
    run -0 gridpath check --load slow.py --time-limit 0.2
    shows "too slow for" "Largest square"
}

@test "a file that cannot be imported says why" {
    echo 'import absent_module' >broken.py
    run -2 gridpath check --load broken.py
    shows 'broken.py", line 1' absent_module
    echo 'pass' >empty.py
    run -2 gridpath list --load empty.py
    shows "no kernel"
    PYTHON="$PYTHON -S" run -2 gridpath list --load empty.py
    shows "no numpy"
}
