/* Lists the combinations of parameter values at which kernels are timed. */
#pragma once

#include "harness/subjects/catalog.h"

typedef struct {
    param_values values;
    const char *name; /* the suffix for a benchmark's name, such as "/tile=8/cutoff=20" */
} timed_params;

/* Returns the number of combinations of the values that --param lists. */
size_t count_param_sets(const question *asked);

/* Returns the parameter values at which to time `tested`: combination number `index` of the values
 * that --param lists. `all` lists every kernel of the run. For a parameter that --param omits:
 * - one that affects the answer gets the kernel's usual value;
 * - one that only tunes speed is left out, so that each kernel keeps its own default. */
timed_params param_set(const question *asked, size_t index, const kernel *tested,
                       const kernel_list *all);
