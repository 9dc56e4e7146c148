#!/usr/bin/env bats
# What the reports of bench and compare say, and how they are laid out.
load common

fits_80_columns() { # the tables in $output, which lie between its heading and its conclusion
    run -1 env LC_ALL=C.UTF-8 grep -E '^.{81}' <<<"$(sed '1,/^$/d' <<<"$output" | grep -v -e 'times as fast' -e '^gridpath: note')"
}

@test "a user's kernel is timed beside only best and the baseline, and the last line is the result" {
    slowed 0 >mine.c
    run -0 when_idle bench mine.c --size 40x40 --json out.json
    json_gives "best read-floor rolling slowed" '[.[0].benchmarks[].name | split("/")[1]] | unique | join(" ")' out.json
    shows "slowed (yours)" "rolling (baseline)"
    [[ ${lines[-1]} == "slowed is "*" times as fast as the plain loop; gridpath's best is "* ]]
    lacks $'\033'
}

@test "higher is faster in the table, the sentence and the plot, and the page opens with the result" {
    slowed 0 >quick.c
    slowed 100 >slow.c
    run -0 when_idle bench quick.c --reference slow.c --size 90x90 30x30 60x60 --html out.html
    [[ $(grep -c '^slowed (yours) .* 2.00x$' <<<"$output") == 3 ]]
    [[ ${lines[-1]} == "slowed is 2.0 times as fast as the reference on these grids." ]]
    [[ $(grep -m1 '<p>' out.html) == "<p>${lines[-1]}</p>" ]]
    [[ $(sed -n 's/^<h2>maze \([0-9x]*\) .*/\1/p' out.html | xargs) == "30x30 60x60 90x90" ]]
    grep -q '>2x<' out.html
    grep -q 'interquartile' out.html
}

@test "files of one kernel each are compared whatever their names, and JSON's ratio is one of times" {
    slowed 0 >mine.c
    slowed 100 | sed 's/name = "slowed"/name = "a_kernel_whose_name_is_far_too_long_for_the_table"/' >avx.c
    run -3 when_idle compare mine.c avx.c --size 50x50 40x40 --json out.json
    [[ $(grep -o '^maze [0-9x]*' <<<"$output" | xargs) == "maze 40x40 maze 50x50" ]]
    shows "slowed -> a_kernel" " 0.500x " "2 slower"
    [[ ${lines[-1]} == "FAIL: avx.c is only 0.50 times as fast as mine.c." ]]
    json_gives 2 '.[0].comparisons[0].ratio | round' out.json
    fits_80_columns

    sed -i s/GRIDPATH_MAZE/GRIDPATH_SEAM/ mine.c
    run gridpath compare mine.c avx.c --size 9x9
    ((status > 0))
    lacks " -> "
}

@test "verdicts have colour on a terminal" {
    saved=$(printf %q "$FIXTURES/results-1.json")
    NO_COLOR='' run -0 script -qec "gridpath compare $saved $saved --threshold 900" /dev/null
    shows $'\033[1;32msame' $'\033[1;32mPASS'
}
