#!/usr/bin/env bats
# Bands, listed ties and the dtw problem, in every command.
load common

GRID=$'3 3\n1 0 0\n9 9 0\n9 9 1'

setup_file() {
    export KERNELS=$BATS_FILE_TMPDIR/bands.so
    cc -O2 -shared -fPIC -I"$ROOT/kernels/include" "$PLANTED/bands.c" "$BUILD/$LIB/libgridpath.a" -lm -o "$KERNELS"
}

# A kernel file whose one entry hands these rules to the library.
write_forwarder() { # FILE RULES FIELDS
    cat >"$1" <<EOF
#include <gridpath.h>
static gridpath_status mine(const gridpath_task *task, const gridpath_rules *given,
                            gridpath_answer *answer, void *state) {
    gridpath_rules rules = *given;
    $2;
    return gridpath_solve(task, &rules, answer);
}
GRIDPATH_KERNELS({.name = "${1%.c}", .solve_by = mine, .max_side = 20, $3})
EOF
}

@test "solve keeps to a band, and draws the closed cells" {
    [[ $(gridpath solve dtw <<<"$GRID") == 2 ]]
    run -0 gridpath solve dtw --band 0 --path --table <<<"$GRID"
    diff - <(echo "$output") <<'EOF'
11
(1,1) (2,2) (3,3)
[1](0)(0)
(9)[9](0)
(9)(9)[1]
1 - -
- 10 -
- - 11
EOF
    [[ $(gridpath solve maze --band 4294967295 <<<"$GRID") == 29 ]]
    [[ $(gridpath solve dtw --band 0 --format matrix <<<$'1 nan\n-inf 2.5') == 3.5 ]]
    [[ $(gridpath solve dtw --band 0 --load "$KERNELS" --kernel sound best <<<"$GRID") == 11 ]]
}

@test "a bad band is named, and one may leave no path" {
    for band in -1 1.5 wide 4294967296; do
        run -2 gridpath solve maze --band "$band" <<<"$GRID"
        shows "--band needs a whole number" "\"$band\""
    done
    for band in -1 1.5 '"2"'; do
        echo "{\"moves\": [[1, 0]], \"band\": $band}" >bad.json
        run -2 gridpath describe bad.json
        shows '"band" must be a whole number' "not $band"
    done
    run -2 gridpath solve lattice --band 0 <<<"$GRID"
    shows "no path" "band of 0"
    run -2 gridpath gen lattice --band 0 --size 4x4
    shows "no path"
    gridpath gen lattice --band 0 | gridpath solve lattice --band 0
}

@test "a problem file has a band and ties, and --band replaces its band" {
    gridpath describe dtw --band 0 >dtw.json
    [[ $(jq -c '[.band, .ties, .goal]' dtw.json) == '[0,"listed","min"]' ]]
    [[ $(gridpath solve dtw.json <<<"$GRID") == 11 ]]
    [[ $(gridpath solve dtw.json --band 1 <<<"$GRID") == 2 ]]
    jq '.goal = "max" | del(.band)' dtw.json >greatest.json
    [[ $(gridpath solve greatest.json <<<"$GRID") == 29 ]]

    for ties in named listed; do
        echo "{\"moves\": [[1, 0], [0, 1]], \"route\": \"DR\", \"ties\": \"$ties\"}" >$ties.json
        gridpath solve $ties.json <<<$'2 2\n0 0\n0 0' >$ties.out
    done
    run -1 cmp named.out listed.out
    echo '{"moves": [[1, 0]], "ties": "first"}' >bad.json
    run -2 gridpath describe bad.json
    shows '"ties" must be one of'
}

# bats test_tags=slow
@test "faults at a band's edges are found, shrunk and replayed" {
    while read -r kernel most_cells band; do
        run -1 gridpath check --load "$KERNELS" --kernel "$kernel" --out "$kernel" --json v.json
        faults_are wrong-answer
        shows ", band $band," "a cell is open if"
        (($(cells_in "$kernel"/*.in) <= most_cells))
        [[ $(jq .band "$kernel"/*.json) == "$band" ]]
        run -1 replay "$output"
        shows ", band $band,"
        run -0 gridpath check --load "$KERNELS" --kernel sound --input "$kernel"
        run -2 gridpath check --load "$KERNELS" --kernel unbanded --input "$kernel"
    done <<'EOF'
narrow_left 12 1
narrow_right 12 1
wide_right 12 0
ignores_sides 2 0
stale_total 16 0
EOF
}

# bats test_tags=slow
@test "a fault at one width of a row is found" {
    run -1 gridpath check --load "$KERNELS" --kernel drops_tail --json v.json
    faults_are wrong-answer
    jq -e 'has("band")' gridpath-findings/*.json
}

@test "a pass says which bands were judged, and --band refuses kernels that take none" {
    run -0 gridpath check --load "$KERNELS" --kernel sound unbanded
    shows "values 0..255, bands 0..300 and none"
    [[ $(grep -c ', band' <<<"$output") == 1 ]]
    run -0 gridpath check --load "$KERNELS" --kernel sound --band 7
    shows ", band 7"
    run -2 gridpath check --load "$KERNELS" --kernel sound unbanded --band 7
    shows "unbanded (dtw min u8) takes no band"
    for command in check fuzz bench; do
        run -2 gridpath "$command" --load "$KERNELS" --kernel unbanded --band 7
        shows GRIDPATH_TAKES_BAND
    done
    run -1 gridpath check --load "$KERNELS" --kernel narrow_left --band 2
    shows ", band 2," "--band 2"
    run -1 replay "$output"
    run -0 gridpath list --load "$KERNELS" --kernel sound
    shows "dtw min u8, sides to 300, bands"
}

@test "a band needs solve_by, and never leaves a kernel with no path unasked" {
    write_kernel old.c old 0
    sed -i 's/.best = mine/&, .takes = GRIDPATH_TAKES_BAND/' old.c
    run -2 gridpath check --load old.c
    shows "needs .solve_by"
    write_forwarder square.c 'if (rules.has_band && !rules.band && task->rows == task->cols && task->rows > 1) return GRIDPATH_INVALID' \
        '.problem = GRIDPATH_LATTICE, .type = GRIDPATH_F32, .gives = 3, .takes = GRIDPATH_TAKES_BAND | GRIDPATH_TAKES_WALLS'
    run -0 gridpath check --load square.c
    sed -i 's/TAKES_WALLS/TAKES_NO_PATH/' square.c
    run -1 gridpath check --load square.c --json v.json
    faults_are wrong-status
    shows "2x2 grid, band 0"
}

@test "a custom entry knows its problem file's band, and no other" {
    echo '{"moves": [[0, 1], [1, 0], [1, 1]], "band": 2, "rows": [1, 20], "cols": [1, 20]}' >two.json
    write_forwarder knows.c 'rules.has_band = 1, rules.band = 2' '.problem = GRIDPATH_CUSTOM'
    write_forwarder forgets.c 'rules.has_band = 0' '.problem = GRIDPATH_CUSTOM'
    write_kernel maze.c maze_only 0
    run -0 gridpath check two.json --load knows.c
    shows ", band 2"
    run -2 gridpath check two.json --load knows.c maze.c
    shows "maze_only (two max u8) takes no band"
    run -2 gridpath check two.json --load knows.c --band 3
    run -1 gridpath check two.json --load forgets.c
    rm two.json
    run -1 replay "$output"
}

@test "a reference gets the band, and must take it" {
    run -1 gridpath check --load "$KERNELS" --kernel narrow_left --reference "$KERNELS:sound"
    shows ", band 1,"
    run -2 gridpath check --load "$KERNELS" --kernel sound --reference "$KERNELS:unbanded"
    shows "takes no band, but the kernel under test does"
}

# bats test_tags=slow
@test "a Python kernel gets its band as a keyword" {
    run -1 gridpath check --load "$PLANTED/bands.py" --time 2 --json v.json
    json_gives "window 1" '.[] | "\(.kernel) \(.band)"' gridpath-findings/*.json
    json_gives 2 '[.[0].subjects[] | select(.verdict == "passed")] | length' v.json
    run -2 gridpath check --load "$PLANTED/bands.py" --kernel unbanded --band 1
    shows 'takes=["band"]'
}

@test "after --kernel, dtw is a kernel's name, so that problem comes first" {
    write_kernel dtw.c dtw 0
    [[ $(gridpath solve --load dtw.c --kernel best dtw maze <<<"$GRID") == 29 ]]
    echo "$GRID" >grid.txt
    [[ $(gridpath solve dtw --load "$KERNELS" --kernel sound grid.txt) == 2 ]]
    run -2 gridpath solve --kernel best dtw <grid.txt
    shows "name a problem"
}

@test "the library's kernels take bands" {
    run -0 gridpath check dtw --kernel best rolling
    # The plan always has a band of 40, and a seed may draw wider ones.
    [[ $output =~ bands\ 0\.\.([0-9]+)\ and\ none ]]
    ((BASH_REMATCH[1] >= 40))
    # That line also counts the kernels of pairs, so these are the ones of stored cells alone.
    run -0 gridpath check dtw --kernel best rolling --band 1 --input - <<<"$GRID"
    shows ", band 1"
}

# bats test_tags=slow
@test "stress holds a program to a band" {
    run -0 gridpath stress dtw --band 1 --max-side 8 --time 0 -- gridpath solve dtw --band 1
    shows ", band 1"
    run -1 gridpath stress dtw --band 1 --max-side 4 --time 0 -- gridpath solve dtw --band 2
    shows "--band 1"
    run -1 replay "$output"
    run -2 gridpath stress dtw --band 2 --input gridpath-findings -- gridpath solve dtw --band 2
    shows "another band"
}

# This test has the real clocks.
@test "bench names the band, and counts open cells" {
    run gridpath bench dtw --band 3 --size 100x100 --type f32 --kernel rolling --json out.json
    [[ $output != *"too busy"* ]] || skip "the machine is too busy"
    ((status == 0))
    jq -e '[.benchmarks[] | select(.name == "dtw/rolling/100x100/random/min/band-3/f32")][0]
        | .items_per_second * .real_time / 1e9 | round == 688' out.json
}

@test "fuzz draws bands" {
    run -1 gridpath fuzz --load "$PLANTED/bands.c" --kernel stale_total --time 120 --seed 1 --json v.json
    faults_are wrong-answer
    jq -e 'has("band")' gridpath-findings/*.json
    run -1 replay "$output"
}
