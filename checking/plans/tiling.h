/* Grids for the faults of kernels that work in tiles or in narrow lanes, whatever their sizes. */
#pragma once

#include "domains/domain.h"
#include "grids/patterns.h"

typedef LIST_OF(grid_spec) spec_list;

/* The values are in the domain, and the shapes are yet to be fitted. The caller frees `items`. */
spec_list tiling_grids(const task_domain *domain, uint64_t seed, bool thorough);
