/* Times kernels in short batches, in a random order, over several fresh processes. Drift then hits
 * all alike, and no lucky placement of code or buffers lasts. */
#pragma once

#include "timers.h"

/* With fewer samples than this, a time is not reported. */
enum { MIN_SAMPLES = 5 };

/* Benchmarks of one workload are side by side. The read floor runs beside the first file. */
void measure_all(benchmark_list *benchmarks, const file_list *files, double time_limit,
                 uint64_t seed);
