/* The C wrapper around Google Benchmark. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Times `iterations` calls as one repetition, and stores the wall and CPU seconds per call. The CPU
 * time is summed over all threads. */
void time_calls(void (*call)(void *), void *argument, size_t iterations, double *wall, double *cpu);

#ifdef __cplusplus
}
#endif
