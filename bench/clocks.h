/* How finely this machine's clocks tell time. In a sandbox such as gVisor they may tick only every
 * 10 ms, whatever clock_getres claims. */
#pragma once

#include "harness/worker/protocol.h"

/* Measured on first use. */
clock_steps measured_steps(void);

/* The shortest batch of calls that these clocks can time and vouch for. */
double shortest_batch_seconds(void);
