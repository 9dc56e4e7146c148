/* Gives the mutator the constants that a user's kernel compares with. libFuzzer's own tracing does
 * not help: it looks for the compared values in the input bytes, but the input is a recipe for a
 * grid, not the grid itself. */
#pragma once

#include "support/random.h"

/* Fills `values` with up to `room` constants from consecutive comparisons in the kernel. Returns
 * how many it stored, which is 0 if none has been seen. */
size_t pick_constants(rng *random, int64_t *values, size_t room);
