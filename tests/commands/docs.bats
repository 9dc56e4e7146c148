#!/usr/bin/env bats
load common

# bats test_tags=slow
@test "the examples of the README and of the problems' page print what they show" {
    cp -r "$ROOT/examples" .
    awk '/^```console/ { name = "block" ++n; next } /^```/ { name = "" } name { print >name }' \
        "$ROOT/README.md" "$ROOT/docs/reference/problems.md"
    for block in block*; do
        run --separate-stderr bash -c "$(sed -n 's/^\$ //p' "$block")"
        ((status <= 1))
        expected=$(sed '/^\$ /d' "$block")
        # Timings and counts of random inputs vary, so only their first word is compared.
        if grep -qE ' (ms|µs)|^PASS' "$block"; then
            shows "$(tail -1 <<<"$expected" | cut -d' ' -f1)"
        else
            diff <(echo "$expected") <(echo "$output")
        fi
    done
    [[ -e block5 ]]
}

# bats test_tags=slow
@test "the recipe for grading a folder tells right solutions from wrong ones" {
    cp "$ROOT/examples/problems/triangle.json" .
    mkdir solutions
    cp "$ROOT/examples/problems/triangle.py" "solutions/a right one.py"
    echo 'print(7)' >solutions/wrong.py
    awk '/^## / { here = /Grading/ } /^```/ { inside = !inside; next } here && inside' \
        "$ROOT/docs/reference/problems.md" >recipe.sh
    run -0 --separate-stderr bash recipe.sh
    diff - <(echo "$output") <<<$'0 solutions/a right one.py\n1 solutions/wrong.py'
    grep -q WA solutions/wrong.py.log
    grep -q "tests/[0-9]*.in" solutions/wrong.py.log
}

@test "the docs and --help list the same options" {
    for command in new solve gen describe list check fuzz call stress bench compare; do
        gridpath "$command" --help | grep -oE '^  --[a-z-]+' | tr -d ' ' | sort >help
        awk -v RS= -v command="$command" '{ n = split($0, usage, /\ngridpath /); for (i = 2; i <= n; i++) if (usage[i] ~ "^" command " ") print usage[i] }' \
            "$ROOT/docs/reference/commands.md" >usage
        grep -oE '\b(KERNELS|GRIDS|READING|PAIRS|JUDGING|REPORTS)\b' usage | sed 's/.*/^& /' >groups
        grep -f groups "$ROOT/docs/reference/commands.md" | cat - usage | grep -oE -- '--[a-z][a-z-]*' | sort -u >docs
        diff help docs
    done
}

@test "links lead somewhere" {
    count=0
    for page in "$ROOT/README.md" "$ROOT"/docs/*/*.md; do
        while read -r link; do
            [[ -e $(dirname "$page")/$link ]] || { echo "$page: $link" && false; }
            count=$((count + 1))
        done < <(grep -oP '\]\(\K[^)#:]+(?=[)#])' <(sed -E '/^\x60{3}/,/^\x60{3}/d' "$page"))
    done
    ((count > 8))
}
