#!/usr/bin/env bats
# Judge problems as they are set: checkers, forbidden inputs, commas, and brute-force references.
# shellcheck disable=SC2016 # the quoted commands are for other shells
load common

problems=$ROOT/examples/problems

# bats test_tags=slow
@test "a checker judges tied routes, and its own failure is no finding" {
    jq 'del(.moves, .route) | .rows = [1, 4] | .cols = [1, 4] | .values = [0, 2]' "$problems/turtle.json" >ties.json
    # It starts far sooner than Python does. TIE chooses between two routes of one total.
    cat >route.awk <<'AWK'
NR > 1 {
    for (c = 1; c <= NF; c++) {
        down = NR > 2 && (c == 1 || best[c] + TIE > best[c - 1])
        route[c] = down ? route[c] "D" : c > 1 ? route[c - 1] "R" : ""
        best[c] = best[c - !down] + $c
    }
}
END { print best[c - 1]; print route[c - 1] }
AWK
    tied=(gridpath stress ties.json --time 0 --reference "exec awk -v TIE=0 -f route.awk")
    run -1 "${tied[@]}" -- awk -v TIE=1 -f route.awk
    shows WA --checker
    echo '[ -s "$1" ] || exit 3; [ "$(head -1 "$2")" = "$(head -1 "$3")" ] || { echo other total >&2; exit 1; }' >check.sh
    run -0 "${tied[@]}" --checker "sh check.sh" -- awk -v TIE=1 -f route.awk
    run -1 "${tied[@]}" --checker "sh check.sh" -- echo 0
    shows "the checker rejects it: other total"
    lacks warning
    run -1 replay "$output"
    shows "other total"
    run -2 gridpath stress maze --checker "exit 3" -- echo 0
    shows "the checker, exit 3, is at fault"
    run -2 gridpath stress maze --max-side 2 --checker "exit 2" -- gridpath solve maze
    shows "rejects the right answer too"
}

@test "a reference declines what the statement forbids" {
    echo '{"wall": 1, "values": [0, 3], "rows": [1, 4], "cols": [1, 4]}' >open.json
    total='NR > 1 { for (i = 1; i <= NF; i++) sum += $i } END { print sum }'
    echo "NR == 2 && \$1 == 1 { closed = 1 } END { if (closed) { print -1; exit STATUS } } $total" >slow.awk
    run -1 gridpath stress open.json --time 0 --reference "awk -v STATUS=0 -f slow.awk" -- awk "$total"
    shows "status 77"
    run -0 gridpath stress open.json --time 0 --reference "awk -v STATUS=77 -f slow.awk" -- awk "$total"
    shows skipped
    lacks "only run"
    run -2 gridpath stress open.json --time 0 --reference "exit 77" -- awk "$total"
    shows "answered nothing"
}

@test "cells may be separated by commas" {
    echo '{"moves": [[1, 0], [0, 1]], "shape": "square", "rows": [1, 4], "header": "none"}' >spaces.json
    jq '.separator = ","' spaces.json >commas.json
    [[ $(gridpath gen commas.json --size 2x2 --values 7..7) == $'7,7\n7,7' ]]
    echo 'text=$(cat); case $text in *" "*) exit 1 ;; esac; echo "$text" | gridpath solve commas.json' >euler.sh
    run -1 gridpath stress spaces.json --time 0 -- sh euler.sh
    shows RE '"separator": ","'
    run -0 gridpath stress commas.json --time 0 -- sh euler.sh
    jq '.header = "rows cols" | .cells = "line"' commas.json >line.json
    run -1 gridpath stress line.json --time 0 -- gridpath solve line.json --min
    run -1 replay "$output"
    grep -q , gridpath-findings/*line*.in
    echo '{"separator": ";"}' >bad.json
    run -2 gridpath describe bad.json
    shows '"separator"'
}

# bats test_tags=slow
@test "a recursive reference is kept to the grids that it can take" {
    echo '{"rows": [1, 1], "cols": [1, 2000], "values": [0, 9]}' >line.json
    printf 'input()\nadd = lambda cells: int(cells[0]) + add(cells[1:]) if cells else 0\nprint(add(input().split()))\n' >slow.py
    total='NR > 1 { for (i = 1; i <= NF; i++) sum += $i; if (NF > MOST) exit 1 } END { print sum }'
    run -0 gridpath stress line.json --time 0 --time-limit 20 --reference "$PYTHON -S slow.py" -- awk -v MOST=9999 "$total"
    shows --max-side "only run"
    run -1 gridpath stress line.json --time 0 --time-limit 20 --reference "$PYTHON -S slow.py" -- awk -v MOST=1500 "$total"
    shows RE "1x1501"
}

# bats test_tags=slow
@test "a reference that is kept waiting is not taken for a slow one" {
    # Its second run is stopped for a while, as on a busy machine, and then nothing may be skipped.
    echo 'if ! mkdir 1 2>/dev/null && mkdir 2 2>/dev/null; then (sleep 6; kill -CONT $$) & kill -STOP $$; fi; exec gridpath solve maze' >slow.sh
    run -0 gridpath stress maze --time 0 --max-side 30 --reference "exec sh slow.sh" -- gridpath solve maze
    lacks skipped
}

@test "where the limits are small, several inputs are ordinary grids of the largest size" {
    echo '{"moves": [[1, 0], [0, 1]], "rows": [1, 15], "cols": [1, 15], "values": [-4, 4]}' >small.json
    run -0 gridpath stress small.json --time 0 --save set
    awk 'FNR == 1 { full = $0 == "15 15"; next }
        full { for (i = 1; i <= NF; i++) if (!seen[FILENAME, $i]++ && ++kinds[FILENAME] == 9) count++ }
        END { exit count < 10 }' set/*.in
}

@test "the largest grid also comes filled with the greatest odd value, whose totals round in a float" {
    echo '{"moves": [[1, 0], [0, 1]], "rows": [1, 15], "cols": [1, 15], "values": [-4, 4]}' >small.json
    run -0 gridpath stress small.json --time 0 --save set
    gridpath gen small.json --size 15x15 --values 3..3 >threes.txt
    md5sum set/*.in | grep -q "$(md5sum <threes.txt | cut -d' ' -f1)"
}

@test "the largest case is followed by one a row and a column smaller, to find what it left behind" {
    echo '{"moves": [[1, 0], [0, 1]], "rows": [1, 20], "cols": [1, 20], "cases": "counted"}' >many.json
    run -0 gridpath stress many.json --time 0 --save set
    awk 'FNR == 1 { before = rest = 0; next }
        rest { rest--; next }
        { found += before == "20 20" && $0 == "19 19"; before = $0; rest = $1 }
        END { exit !found }' set/*.in
}
