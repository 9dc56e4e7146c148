/* Lists the combinations of parameter values at which kernels are timed. */
#pragma once

#include "harness/subjects/catalog.h"

typedef struct {
    param_values values;
    const char *name; /* the suffix for a benchmark's name, such as "/tile=8/cutoff=20" */
} timed_params;

/* Returns the number of combinations of the values that --param lists. */
size_t count_param_sets(const question *asked);

/* Returns the parameter values at which to time `tested`. They are combination number `index` of
 * the values that --param lists. A parameter that --param does not name gets the kernel's usual
 * value if it affects the answer. If it only tunes speed, it is left out, so that each kernel keeps
 * its own default. `all` lists every kernel of the run. */
timed_params param_set(const question *asked, size_t index, const kernel *tested,
                       const kernel_list *all);
