#!/usr/bin/env bats
# Faults of tiled and narrow kernels are found, whatever the size of their tiles.
load common

# bats file_tags=slow

finds() { # KERNEL...
    run -1 gridpath check --load "$PLANTED/tiles.c" --kernel "$@" --json v.json
    json_gives "$#" '[.[0].subjects[] | select(.reason // "" | startswith("wrong answer"))] | length' v.json
}

@test "an overlap that is one cell short" { finds short_left short_right short_wide; }
@test "a lead that is one more than a lane holds" { finds unsigned_lead signed_lead; }
@test "a tile that is taken to be like the first" { finds first_tile; }
@test "a total past 32 bits in a long, thin grid" { finds long_total; }

@test "the same sweep passes without a fault" {
    run -0 gridpath check --load "$PLANTED/tiles.c" --kernel sound_tiles
}

@test "the library's strips pass the full plan" {
    run -0 gridpath check seam --load "$PLANTED/library.c" --kernel best
}
