/* All that C sees of Google Benchmark. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Times `iterations` calls as one repetition, and gives the seconds per call. The CPU time is that
 * of all threads. */
void time_calls(void (*call)(void *), void *argument, size_t iterations, double *wall, double *cpu);

#ifdef __cplusplus
}
#endif
