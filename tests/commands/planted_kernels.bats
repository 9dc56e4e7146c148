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
        run -1 gridpath "$command" --load "$loaded" --kernel "$kernel" --out "$command-$kernel" "${limit[@]}"
        [[ $(jq -r .fault "$command-$kernel"/*.json) == "$fault" ]]
        [[ $fewest == any ]] || (($(cells_in "$command-$kernel"/*.in) <= 2 * fewest))
        headline=$(grep -m1 ^FAIL <<<"$output")
        run -1 replay "$output"
        shows "$headline"
        count=$((count + 1))
    done <"$PLANTED/expected.tsv"
    ((count >= 7))
}

@test "faults of method" { hunt algorithms; }
@test "faults of SIMD" { hunt vectors; }
@test "bad manners" { hunt manners; }
@test "faults of real cells" { hunt reals; }
@test "side effects" { hunt side_effects; }
@test "faults that need the fuzzer" { hunt hidden; }

@test "right kernels are not accused, whatever fails beside them" {
    run -1 gridpath check --load "$PLANTED/manners.c" --time-limit 1 \
        --kernel crashes exits chatty even_widths narrow_domain
    [[ $(grep -c ' ok$' <<<"$output") == 3 ]]
    lacks columns
    run -0 gridpath check --load "$PLANTED/vectors.c" "$ROOT/examples/maze_kernel.c" --kernel sound two_rows
}
