/* Measures the real resolution of this machine's clocks. In a sandbox such as gVisor they may tick
 * only every 10 ms, whatever clock_getres claims. */
#pragma once

#include "harness/worker/protocol.h"

/* Returns the resolutions of the wall clock and the CPU clock, in seconds. Only the first call to
 * this function measures them. */
clock_steps measured_steps(void);

/* Returns the shortest duration that these clocks can time reliably. */
double shortest_batch_seconds(void);
