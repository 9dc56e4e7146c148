#!/usr/bin/env bats
# Problem files, in every command.
load common

problems=$ROOT/examples/problems

@test "a named problem, described and fed back, is the same problem" {
    count=0
    for name in $(gridpath describe | awk '/\[/ { print $1 }'); do
        gridpath describe "$name" >again.json
        diff again.json <(gridpath describe again.json)
        gridpath gen "$name" --size 60x50 >grid.txt
        cmp grid.txt <(gridpath gen again.json --size 60x50)
        diff <(gridpath solve "$name" --path grid.txt) <(gridpath solve again.json --path grid.txt)
        count=$((count + 1))
    done
    ((count >= 5))
    # Other rules would reach no sweep, and so no entry of that name.
    gridpath describe maze >again.json
    run -0 gridpath solve again.json --load "$ROOT/examples/maze_kernel.c" "$FIXTURES/files/clean.txt"
}

@test "solve follows the shape, the walls and the route" {
    run -0 gridpath solve "$problems/triangle.json" --path --table <<<$'4\n7\n3 8\n9 1 4\n2 6 5 3'
    [[ $output == $'25\n(1,1) (2,1) (3,1) (4,2)\n[7]\n[3] 8\n[9] 1  4\n 2 [6] 5  3\n7\n10 15\n19 16 19\n21 25 24 22' ]]
    [[ $(gridpath solve "$problems/triangle.json" <<<'[[2],[3,4],[6,5,7]]') == 13 ]]
    [[ $(gridpath solve "$problems/walls.json" <<<$'2\r\n.o\r\n#o\r\n') == 2 ]]
    [[ $(gridpath solve "$problems/walls.json" <<<$'2\n.#\n#o') == -1 ]]
    [[ $(gridpath solve "$problems/turtle.json" <<<$'2 3\n1 5 1\n1 5 1') == $'12\nRDR' ]]
    run -2 gridpath solve "$problems/walls.json" <<<$'2\n.x\n#o'
    shows "line 2: cell 2" symbols
    jq 'del(.no_path)' "$problems/walls.json" >strict.json
    run -2 gridpath solve strict.json <<<$'2\n.#\n#o'
    shows "no path"
}

refuses() { # JSON CAUSE...
    echo "$1" >bad.json
    run -2 gridpath describe bad.json
    shows bad.json "${@:2}"
}

@test "a bad problem file gets an error that names the key and the cause" {
    refuses '{"moves": [[1, 0]' "line 2"
    refuses '[1]' object
    refuses '{"mvoes": [[1, 0]]}' 'unknown key "mvoes"'
    refuses '{"moves": [[1, 0]], "moves": [[0, 1]]}' duplicate
    refuses '{"moves": [[0, 1], [0, -1]]}' '"moves"' forward
    refuses '{"moves": [[1, 9]]}' '"moves": move 1'
    refuses '{"rows": [9, 1]}' '"rows"' "least first"
    refuses '{"start": "middle"}' '"start"' corner
    refuses '{"shape": "square", "rows": [1, 5], "cols": [1, 6]}' '"rows" and "cols"'
    refuses '{"shape": "triangle", "moves": [[0, 1]]}' '"moves"' triangle
    refuses '{"header": "rows"}' '"header"' '"cols"'
    refuses '{"cells": "packed", "values": [0, 10]}' '"values"' '"symbols"'
    refuses '{"moves": [[1, 0]], "route": "DR"}' '"route"'
    refuses '{"sample": "2 2\n1"}' '"sample"' "ends early"
    refuses '{"gridpath_problem": 2}' "newer gridpath"
    truncate -s 100M bad.json
    run -2 gridpath describe bad.json
    shows "too large"
}

stressed() { # EXAMPLE PROGRAM [OPTION]...
    gridpath stress "$problems/$1.json" --time 0 --max-side 30 "${@:3}" -- "$PYTHON" -S "$2"
}

caught() { # EXAMPLE EDIT MOST_BYTES [OPTION]...
    sed "$2" "$problems/$1.py" >wrong.py
    run -1 stressed "$1" wrong.py --out "$1" "${@:4}"
    shows ": WA ("
    (($(wc -c <"$1"/*.in) <= $3))
}

# bats test_tags=slow
@test "the triangle example passes, and a wrong one is shrunk and replays with the file gone" {
    run -0 stressed triangle "$problems/triangle.py"
    cp "$problems/triangle.json" .
    problems=. && cp "$ROOT/examples/problems/triangle.py" .
    caught triangle 's/max(best\[i\], best\[i + 1\])/best[i]/' 8
    rm triangle.json
    run -1 replay "$output"
    shows ": WA ("
}

# bats test_tags=slow
@test "any best route passes, and no other" {
    run -0 stressed turtle "$problems/turtle.py"
    sed -e 's/\] >= best/] > best/' -e 's/print(\*route)/print("".join(route))/' "$problems/turtle.py" >other.py
    run -0 stressed turtle other.py
    caught turtle 's/print(\*route)/print(*sorted(route))/' 12
    shows "its route collects"
}

@test "walls force detours, and close every path" {
    run -0 stressed walls "$problems/walls.py"
    caught walls 's/, -1))/, 0))/' 4
    shows "no path"
}

# bats test_tags=slow
@test "a program is held to its own reference" {
    reference=(--reference "$PYTHON -S '$problems/dungeon_slow.py'" --max-side 6)
    run -0 stressed dungeon "$problems/dungeon.py" "${reference[@]}"
    caught dungeon 's/row\[col\], 1)/row[col], 0)/' 8 "${reference[@]}"
    shows "the reference's output"
    run -1 replay "$output"
    run -2 stressed dungeon "$problems/dungeon.py"
    shows "needs --reference"
    for broken in "exit 3" true; do
        run -2 stressed dungeon "$problems/dungeon.py" --reference "$broken"
        shows "the reference, $broken, is at fault"
    done
}

@test "a test set is saved without a program, and replaces nothing" {
    echo '{"moves": [[1, -1], [1, 0], [2, 1]], "start": "top", "end": "bottom", "rows": [2, 9],
           "cols": [3, 3], "header": "rows", "cases": "until-eof", "case_count": [2, 4], "goal": "min"}' >odd.json
    run -0 gridpath stress odd.json --save set
    for input in set/*.in; do
        diff <(gridpath solve odd.json "$input") "${input%.in}.out"
        count=$(wc -l <"${input%.in}.out")
        ((count >= 2 && count <= 4))
    done
    [[ -e set/030.in ]]
    run -0 gridpath stress odd.json --input set -- gridpath solve odd.json
    run -2 gridpath stress odd.json --save set --seed 2
    shows "not replaced"
    [[ $(gridpath gen odd.json | wc -l) == 20 ]]
}
