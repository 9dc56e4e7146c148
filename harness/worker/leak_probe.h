/* Tells a leak from a cache, by the allocator's own count. A kernel that is called again and again
 * on one input has nothing new to remember, so the memory that it holds must stop growing. */
#pragma once

#include "harness/verdicts/verdict.h"

typedef void repeated_fn(const void *context);

/* Repeats a call on a grid of this many cells, until memory stops growing. If it never stops, the
 * answer's `side_effect` is FAULT_LEAK, or MAY_LEAK if the calls are too slow to be sure. */
answer probe_for_leak(repeated_fn *repeat, const void *context, size_t cells);
