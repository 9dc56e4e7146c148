/* The values of the parameters at which kernels are timed. */
#pragma once

#include "harness/subjects/catalog.h"

typedef struct {
    param_values values;
    const char *name; /* as "/tile=8/cutoff=20", for the name of a result */
} timed_params;

/* There is a set for each combination of the values that --param lists. */
size_t count_param_sets(const question *asked);

/* One of those sets, with the usual values of this kernel for the other parameters that decide the
 * answer. Knobs are left out, so that each kernel that meets the set keeps its own. `all` are the
 * kernels of the run. */
timed_params param_set(const question *asked, size_t index, const kernel *tested,
                       const kernel_list *all);
