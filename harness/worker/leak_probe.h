/* Repeats a call to tell a leak, which keeps growing at a steady rate, from a cache, which slows
 * down and stops. A process has one probe at a time. */
#pragma once

#include "judging/verdict.h"

typedef void repeated_fn(const void *context);

/* Starts a probe of a call on a grid of this many cells. Its answer has FAULT_LEAK if memory grew
 * throughout. If that is only a suspicion, continue_leak_probe goes on for a short while more. */
answer begin_leak_probe(repeated_fn *repeat, const void *context, size_t cells);
answer continue_leak_probe(repeated_fn *repeat, const void *context);
