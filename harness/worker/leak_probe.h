/* Tells a leak from a cache by calling a kernel repeatedly on one input. A cache has nothing new to
 * store, so its memory use stops growing, while a leak's does not. */
#pragma once

#include "harness/verdicts/verdict.h"

typedef void repeated_fn(const void *context);

/* Calls `repeat`, which runs the kernel on a grid of `cells` cells, until memory use stops growing.
 * If it never stops, the result's `side_effect` is FAULT_LEAK, or MAY_LEAK if the calls are too
 * slow to be sure. */
answer probe_for_leak(repeated_fn *repeat, const void *context, size_t cells);
