/* Learns which grids the user's reference is too slow for, so that a brute force is not given
 * thousands of them. A shape stands for all that are at least as tall and as wide. */
#pragma once

#include "grids/grid.h"

bool is_too_slow(shape size);

/* Records what a grid took. `seconds` is at least `limit` if it timed out. */
void record_time(shape size, double seconds, double limit);

/* A grid on which a fault has shown must be answered again, however slowly. */
void forget_slow_shapes(void);
