/* The constants that a user's kernel compares with. libFuzzer would look for them among the
 * input's bytes, where a recipe's shapes and cells do not lie as the kernel sees them. */
#pragma once

#include "support/random.h"

/* Fills `values` with up to `room` constants that the kernel met one after another, and returns
 * their count: 0 if none is known. */
size_t pick_constants(rng *random, int64_t *values, size_t room);
