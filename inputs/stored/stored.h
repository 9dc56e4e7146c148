/* The kind of input that is a matrix or a triangle of cells, stored in memory. Other kinds compute
 * their cells from two series. */
#pragma once

#include "inputs/domains/kind.h"

extern const input_kind stored_kind;

grid generate_stored(const task_domain *domain, const grid_spec *spec);

/* plan.c: these list the test grids of `check` (plan_stored) and of `stress` (program_plan). The
 * caller frees the `items` of program_plan's result. */
void plan_stored(planner *self, plan_depth depth);
call_plan program_plan(const task_domain *domain, uint64_t seed);

/* tiling.c: returns grids that expose faults in kernels that use tiles or narrow SIMD lanes. */
spec_list tiling_grids(const task_domain *domain, uint64_t seed, bool thorough);
