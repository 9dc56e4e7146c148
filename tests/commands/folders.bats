#!/usr/bin/env bats
# The source's own structure: includes point one way, and each folder has a name of its own.
load common

sources() { # TREE
    find "$1" \( -name '.?*' -o -name 'build*' -o -name fixtures \) -type d -prune -o -name '*.[ch]' -print
}

# Prints a line "FOLDER OTHER" wherever a file of one folder includes a file of another.
includes() { # TREE
    local file header place
    sources "$1" | xargs -d '\n' grep -H '^#include "' | while IFS='"' read -r file header _; do
        file=${file%:*}
        for place in "${file%/*}" "$1" "$1/harness" "$1/kernels" "$1/kernels/include" "$1/reference"; do
            place=$place/$header
            [[ -f $place ]] || continue
            [[ $header != *..* ]] || place=$(realpath -s "$place")
            file=${file#"$1"/} place=${place#"$1"/}
            echo "${file%/*} ${place%/*}"
            break
        done
    done
}

@test "no folders include each other, however indirectly" {
    includes "$ROOT" | sort -u >edges.txt
    grep -qx "cli search" edges.txt
    run -0 tsort edges.txt
}

@test "a circle of includes would be seen" {
    mkdir -p tree/harness/{a,b} tree/c
    echo '#include "b/b.h"' >tree/harness/a/a.h
    echo '#include "c/c.h"' >tree/harness/b/b.h
    echo '#include "a/a.h"' >tree/c/c.h
    includes "$PWD/tree" >edges.txt
    run -1 tsort edges.txt
}

@test "no two folders share a name" {
    git -C "$ROOT" rev-parse || skip "this is no git checkout"
    git -C "$ROOT" ls-tree -rd --name-only HEAD | sed 's|.*/||' | sort >names.txt
    grep -qx harness names.txt
    run -0 uniq -d names.txt
    [[ -z $output ]]
}

@test "the code that runs, checks and times kernels does not ask whether a grid is a pair" {
    asks='is_pair|takes_pairs|GRIDPATH_PAIR|gridpath_pair|series_of|\.metric|\.dims'
    cd "$ROOT"
    run -0 grep -rlE "$asks" --include='*.[ch]' checking bench harness/{running,worker,loading} --exclude-dir=library
    [[ $(sort <<<"$output" | xargs) == "checking/plans/plans.c harness/worker/loader.c" ]]
}
