/* Times kernels in short batches, in a random order, over several fresh processes. Drift then hits
 * all alike, and no lucky placement of code or buffers lasts. */
#pragma once

#include "results.h"
#include "workload.h"

/* One kernel on one workload. */
typedef struct {
    const kernel *subject; /* NULL: the read floor */
    const workload *work;
    size_t iterations; /* per batch, once known */
    double seconds;    /* per call, roughly */
    bool failed;
    series times;
} contender;

typedef LIST_OF(contender) contender_list;

contender new_contender(const kernel *subject, const workload *work);

/* Times a batch of about `seconds` on the placed grid, and adds the sample. If the kernel fails or
 * answers wrongly, says so, drops its samples, and returns false. */
bool time_batch(runner *timer, contender *self, double seconds);

/* Contenders of one workload are side by side, and the first of them is a kernel. */
void measure_all(contender_list *contenders, const source_list *files, double time_limit,
                 uint64_t seed);
