/* Tells the parent why a worker is about to die, and where. */
#pragma once

#include "guarded_memory.h"

/* Installs handlers that report fatal signals to the parent. A bad access near `stack` is reported
 * as a stack overflow, and one near `outputs` as an overrun. Both may be mapped after this call. */
void catch_faults(const guarded_memory *stack, const guarded_memory *outputs);

/* Makes each later fault also send the parent a backtrace, limited to the binary that contains
 * `function`. Walking a damaged stack can itself crash, so use this only to re-run a known
 * failure. */
void send_places_in(uintptr_t function);
