/* Gives the fuzzer's mutator the constants that a user's kernel compares with. libFuzzer's own
 * tracing cannot do this. It looks for the compared values in the fuzzer's input, which holds
 * instructions for building a grid, and not the grid's cells. */
#pragma once

#include "support/random.h"

/* Fills `values` with up to `room` constants from consecutive comparisons in the kernel. Returns
 * how many it stored, which is 0 if none has been seen. */
size_t pick_constants(rng *random, int64_t *values, size_t room);
