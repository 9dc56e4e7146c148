#!/usr/bin/env bats
# Tests the tester: every planted fault is found, named, shrunk and replayed.
load common

hunt() { # FILE
    local count=0 limit loaded
    # `check` needs no instrumentation, so one compilation serves all its runs.
    cc -O2 -shared -fPIC -I"$ROOT/kernels/include" "$PLANTED/$1.c" "$BUILD/$LIB/libgridpath.a" -lm -o "$1.so"
    while IFS=$'\t' read -r command file kernel fault fewest; do
        [[ $file == "$1" ]] || continue
        echo "hunting $kernel"
        limit=() loaded=$file.so
        [[ $fault != hang ]] || limit=(--time-limit 0.2)
        # A fuzz run ends at its finding, so only a survivor takes this long.
        [[ $command != fuzz ]] || limit=(--time 120 --seed 1) loaded=$PLANTED/$file.c
        run -1 gridpath "$command" --load "$loaded" --kernel "$kernel" --out "$command-$kernel" "${limit[@]}" --json v.json
        faults_are "$fault"
        [[ $fewest == any ]] || (($(cells_in "$command-$kernel"/*.in) <= 2 * fewest))
        run -1 replay "$output" "--json again.json"
        json_gives "$(jq -r '.subjects[].reason' v.json)" '.[0].subjects[].reason' again.json
        count=$((count + 1))
    done <"$PLANTED/expected.tsv"
    ((count >= 7))
}

# bats test_tags=slow
@test "faults of method" { hunt algorithms; }
# bats test_tags=slow
@test "faults of SIMD" { hunt vectors; }
@test "bad manners" { hunt manners; }
# bats test_tags=slow
@test "faults of real cells" { hunt reals; }
# bats test_tags=slow
@test "side effects" { hunt side_effects; }
# bats test_tags=slow
@test "faults that need the fuzzer" { hunt hidden; }

# bats test_tags=slow
@test "right kernels are not accused, whatever fails beside them" {
    run -1 gridpath check --load "$PLANTED/manners.c" --time-limit 1 \
        --kernel crashes exits chatty even_widths narrow_domain --json v.json
    verdicts_are "chatty passed, crashes failed, even_widths passed, exits failed, narrow_domain passed"
    lacks columns
    run -0 gridpath check --load "$PLANTED/vectors.c" "$ROOT/examples/maze_kernel.c" --kernel sound two_rows
}
