#!/usr/bin/env bats
# Saved results, whose verdicts need no clock.
load common

edited() { jq "$1" "$FIXTURES/results-1.json" >new.json; }
against_saved() { gridpath compare "$FIXTURES/results-1.json" new.json "$@"; }

@test "a format-1 file is read, and a slowdown fails the gate" {
    edited .
    run -0 against_saved
    edited '(.benchmarks[] | select(.name | test("/blocked/")) | .real_time) *= 3'
    run -3 against_saved --markdown out.md --html out.html --json out.json
    shows "1 slower"
    grep -q '| blocked |.*slower' out.md
    grep -q '<svg' out.html
    jq -e '.comparisons | map(select(.verdict == "slower")) | length == 1' out.json
    run -0 against_saved --threshold 300
    run -0 against_saved --kernel rolling
}

@test "a benchmark that has gone fails, unless that is allowed" {
    edited '.benchmarks[].name |= sub("/blocked/"; "/mine/")'
    run -3 gridpath compare new.json "$FIXTURES/results-1.json"
    shows gone
    run -0 gridpath compare new.json "$FIXTURES/results-1.json" --allow-missing
}

@test "a missing built-in kernel has not gone, unlike a user's kernel of that name" {
    edited 'del(.benchmarks[] | select(.name | test("/blocked/")))'
    run -0 against_saved
    lacks gone
    run -2 against_saved --kernel blocked
    jq 'del(.benchmarks[] | select(.name | test("/read-floor/")))' "$FIXTURES/results-1.json" >users.json
    run -3 gridpath compare users.json new.json
}

@test "saved counts of instructions are compared exactly, and never with times" {
    needs_ordinary_build
    slowed 0 >old.c
    slowed 10 >new.c
    gridpath compare --instructions --size 50x50 old.c old.c --json old.json
    gridpath compare --instructions --size 50x50 new.c new.c --json new.json
    run -3 gridpath compare old.json new.json --json again.json
    jq -e '.comparisons[0] | .unit == "instructions" and .verdict == "slower"' again.json
    run -0 gridpath compare new.json again.json --threshold 0
    shows "1 same"
    run -2 against_saved
    shows "counts of instructions"
    run -0 gridpath compare "$FIXTURES/counts-1.json" "$FIXTURES/counts-1.json"
    shows "1 same"
}

@test "an interval from too few samples is not drawn as a point" {
    edited '.benchmarks |= map(select(.repetition_index < 5))'
    run -0 against_saved --html out.html
    sed -n '/<svg/,/<\/svg>/p' out.html | grep -q "too few samples"
}

@test "Python results have a timing method of their own" {
    needs_ordinary_build
    printf 'import gridpath\n@gridpath.kernel("maze", max_side=5)\ndef mine(g): return gridpath.best(g, "maze")\n' >mine.py
    when_idle compare mine.py mine.py --time 0 --threshold 1000 --json new.json
    jq '.context.timing_method = "rotating grids"' new.json >old.json
    run -0 gridpath compare old.json new.json
    shows "different timing methods"
}

@test "weak or foreign evidence is said to be so" {
    edited '.context.cpu = "another" | .context.compiler = "tcc" | .benchmarks[].real_time *= 3'
    run -0 against_saved
    shows "different machines" "different compilers" "2 unsure"
    edited '.benchmarks |= map(select(.repetition_index < 2) | .real_time *= 3)'
    run -0 against_saved
    shows "too few samples" "does not fail the gate"
}

@test "broken files name the cause" {
    head -c 900 "$FIXTURES/results-1.json" >new.json
    run -2 against_saved
    shows "new.json: line" truncated
    edited 'del(.context.gridpath_format)'
    run -2 against_saved
    shows "not gridpath results"
    edited '.context.gridpath_format = 2'
    run -2 against_saved
    shows "newer gridpath"
    edited '.benchmarks[3].real_time = "fast"'
    run -2 against_saved
    shows "benchmark 4"
    edited '.benchmarks = []'
    run -2 against_saved
    run -2 gridpath compare new.json builtin
}

@test "two kernel files are timed" {
    slowed 0 >old.c
    # Any verdict will do: speed is for benchmarks to show.
    run -0 when_idle compare old.c old.c --size 50x50 --threshold 1000 --time 1 --json out.json
    jq -e '.comparisons[0].ratio > 0 and (.benchmarks | length > 0)' out.json
}
