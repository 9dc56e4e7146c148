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
        for place in "${file%/*}" "$1" "$1/kernels" "$1/kernels/include" "$1/reference"; do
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
    echo '#include "harness/b/b.h"' >tree/harness/a/a.h
    echo '#include "c/c.h"' >tree/harness/b/b.h
    echo '#include "harness/a/a.h"' >tree/c/c.h
    includes "$PWD/tree" >edges.txt
    run -1 tsort edges.txt
}

@test "no two folders of code share a name" {
    git -C "$ROOT" rev-parse || skip "this is no git checkout"
    git -C "$ROOT" ls-tree -rd --name-only HEAD | sed '/^docs/d; s|.*/||' | sort >names.txt
    grep -qx harness names.txt
    run -0 uniq -d names.txt
    [[ -z $output ]]
}

@test "the code that runs, checks and times kernels does not ask which kind of input it has" {
    asks='is_pair|takes_pairs|GRIDPATH_PAIR|gridpath_pair|series_of|(stored|series)_kind'
    cd "$ROOT"
    run -0 grep -rlE "$asks" --include='*.[ch]' search bench harness --exclude-dir=library
    # The one turns an entry into a domain, and the other checks the entry's fields.
    [[ $(sort <<<"$output" | xargs) == "harness/binding/bind.c harness/worker/loader.c" ]]
}

@test "few files ask which oracle they have, or whose kernel" {
    cd "$ROOT"
    for field in knows_moves is_library; do
        run -0 grep -rlE "(\.|->)$field" --include='*.[ch]' bench cli fuzz harness inputs search
        ((${#lines[@]} <= 3))
    done
}

@test "no folder holds over a quarter of the source" {
    cd "$ROOT"
    sources . | grep -v '^./tests/' | xargs wc -l | awk -F'[ /]+' '
        $NF != "total" { lines[$4] += $2; all += $2 }
        END { for (each in lines) if (lines[each] > all / 4) { print each; exit 1 }; exit !all }'
}
