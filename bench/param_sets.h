/* Lists the combinations of parameter values at which kernels are timed. */
#pragma once

#include "harness/subjects/catalog.h"

typedef struct {
    param_values values;
    const char *name; /* the suffix for a benchmark's name, such as "/tile=8/cutoff=20" */
} timed_params;

/* Returns the number of combinations of the values that --param lists. */
size_t count_param_sets(const question *asked);

/* Returns combination `index` of the --param values, plus this kernel's usual values for the other
 * parameters that affect the answer. Parameters that only tune speed are left out unless --param
 * names them, so that each kernel keeps its own defaults. `all` lists every kernel of the run. */
timed_params param_set(const question *asked, size_t index, const kernel *tested,
                       const kernel_list *all);
