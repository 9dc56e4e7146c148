#!/usr/bin/env bats
# Kernels of two series, in check, fuzz, bench and compare.
load common

setup_file() {
    export PAIRS=$BATS_FILE_TMPDIR/pairs.so EDITS=$BATS_FILE_TMPDIR/edits.so
    cc -O2 -shared -fPIC -I"$ROOT/kernels/include" "$PLANTED/pairs.c" -lm -o "$PAIRS"
    cc -O2 -shared -fPIC -I"$ROOT/kernels/include" "$PLANTED/edits.c" -o "$EDITS"
}

# The kernel fails on a pair that is shrunk to at most so many values, and the finding replays.
found() { # MOST_VALUES ARGUMENT...
    rm -rf gridpath-findings
    run -1 gridpath check "${@:2}"
    local first=$output rows cols dims
    read -r rows cols dims <"$(echo gridpath-findings/*.in)"
    (((rows + cols) * dims <= $1))
    run -1 replay "$first"
    shows "    x: " "    y: "
}

write_entry() { # FIELDS
    cat >mine.c <<END
#include <gridpath.h>
static gridpath_status mine(const gridpath_task *task, gridpath_answer *answer, void *state) {
    return task->rows == task->cols ? gridpath_solve(task, 0, answer) : GRIDPATH_INVALID;
}
GRIDPATH_KERNELS({.name = "mine", .problem = GRIDPATH_DTW, .solve = mine, .max_side = 12, $1})
END
}

@test "a wider sum and a squared root pass, and an expanded square does not" {
    run -0 gridpath check --load "$PAIRS" --kernel wider rooted
    shows "values -1000..1000" "and none"
    found 2 --load "$PAIRS" --kernel expanded_square
}

# bats test_tags=slow
@test "the faults of published DTW kernels are found, shrunk and replayed" {
    found 12 --load "$PAIRS" --kernel sentinel
    found 2 --load "$PAIRS" --kernel strict_pruning
    shows "it gave inf"
    found 8 --load "$PAIRS" --kernel early_exit
    found 6 --load "$PAIRS" --kernel odd_dims
    shows "1x1 pair, 3 dims"
    [[ $(jq -c '[.metric, .dims]' gridpath-findings/*.json) == '["sqeuclidean",3]' ]]
    found 2 --load "$PAIRS" --kernel past_y
    shows "past the end of y"
    found 24 --load "$PAIRS" --kernel narrow_band
    shows "band 8"
}

# bats test_tags=slow
@test "whole series need a reference, which finds a lost carry" {
    found 68 --load "$EDITS" --kernel lost_carry --reference "$EDITS:edits"
    write_entry ".max_dims = 1"
    run -2 gridpath check --load mine.c
    shows "only your --reference"
    run -2 gridpath compare mine.c mine.c
    shows "only your --reference"
    run -2 gridpath check --load "$EDITS" --kernel edits --reference "$ROOT/examples/maze_kernel.c"
    shows "has no entry for custom max u8 sequences"
}

# bats test_tags=slow
@test "a far shift finds a kernel that trusts a path to stay near the diagonal" {
    for seed in 1 2 3; do
        run -1 gridpath check --load "$EDITS" --kernel settled --reference "$EDITS:edits" --seed "$seed" --json v.json
        faults_are wrong-answer
    done
}

# bats test_tags=slow
@test "edlib passes, on series long enough to overflow 16 bits" {
    cp "$ROOT/examples/edit_distance.c" .
    LDLIBS=-ledlib run -0 gridpath check --load edit_distance.c --reference edit_distance.c:plain --time-limit 20
    shows "Largest square 8000x8000"
}

@test "equal sides hold for grids too, and a bad entry is named" {
    write_entry ".type = GRIDPATH_F32, .equal_sides = 1"
    run -0 gridpath check --load mine.c
    write_entry ".type = GRIDPATH_F32, .equal_sides = 1, .max_dims = 3, .metric = GRIDPATH_COSINE"
    run -0 gridpath check --load mine.c
    run -0 gridpath list --load mine.c
    shows "dtw min f32 cosine pairs" "equal sides, dims to 3"
    run -2 gridpath check --load mine.c --dims 4
    shows "takes no such pairs"
    run -2 gridpath check --load mine.c --metric cityblock
    write_entry ".type = GRIDPATH_PAIR"
    run -2 gridpath list --load mine.c
    shows "set .max_dims"
    write_entry ".metric = GRIDPATH_COSINE"
    run -2 gridpath list --load mine.c
    shows "needs .max_dims"
}

@test "a user's own pair is checked, and solve says how to shrink a fault" {
    printf '1 2 3\n4 5 6\n' >x
    printf '0 0 1\n2 2 9\n' >y
    run -0 gridpath check dtw --load "$PAIRS" --kernel wider --pair x y --time-axis 0
    run -1 gridpath solve dtw --load "$PAIRS" --kernel odd_dims --pair x y --time-axis 0
    run -1 bash -c "$(sed -n 's/.*to shrink the fault: //p' <<<"$output")"
    shows "1x1 pair, 3 dims"
}

@test "the fuzzer finds a fault in a kernel of pairs, and none in ours" {
    run -1 gridpath fuzz --load "$PLANTED/pairs.c" --kernel odd_dims --time 60
    shows "1x1 pair, 3 dims"
    run -0 gridpath fuzz dtw --metric sqeuclidean --time 1
}

@test "bench and compare time pairs" {
    cp "$ROOT/examples/banded_dtw.c" .
    run -0 when_idle bench --load banded_dtw.c --kernel banded best --size 60x60 --band 4 --dims 3 --json saved.json
    shows "random/min/band-4/sqeuclidean-3/f64" rolling
    [[ $(jq '.benchmarks[0] | .items_per_second * .real_time / 1e9 | round' saved.json) == 520 ]]
    run -0 gridpath compare --instructions --size 30x40 banded_dtw.c banded_dtw.c
    shows "sqeuclidean-1/f64"
    gridpath gen dtw --size 20x30 --dims 2 >pair
    run -0 when_idle bench dtw --metric cosine --input pair --kernel best --path
    shows "pair/min/cosine-2/f64/path"
    run -2 gridpath bench dtw --dims 2 --program cat
    shows "takes no --metric"
}

@test "a Python kernel gets two series, a band, and its prepare step" {
    cat >mine.py <<'END'
import gridpath


def warp(x, y, band, distance):
    costs = [[distance(a, b) if band is None or abs(i - j) <= band else float("inf")
              for j, b in enumerate(y)] for i, a in enumerate(x)]
    return gridpath.best(costs, "maze", goal="min")


@gridpath.kernel("dtw", metric="cityblock", takes=["band"], max_side=6, equal_sides=True,
                 prepare=lambda x, y: (x.tolist(), y.tolist()))
def right(x, y, band):
    assert len(x) == len(y)
    return warp(x, y, band, lambda a, b: abs(a - b))


@gridpath.kernel("dtw", max_dims=3, max_side=6)
def first_value_only(x, y):
    return warp(x, y, None, lambda a, b: (a[0] - b[0]) ** 2)
END
    run -0 gridpath check --load mine.py --kernel right --band 1
    found 4 --load mine.py --kernel first_value_only
    shows "1x1 pair, 2 dims"
    for mistake in 'metric="l2"' 'max_dims=0' 'max_dims=1, takes=["strides"]'; do
        printf 'import gridpath\ngridpath.kernel("dtw", %s)(max)\n' "$mistake" >bad.py
        run -2 gridpath list --load bad.py
        shows ValueError
    done
}
