/* A plan is the list of inputs that `gridpath check` tries on a kernel. Each input is stored as a
 * "spec": the shape, pattern and seed to generate it from. Random inputs alone never overflow a
 * SIMD lane, so plans also include extreme values. They also include sides that are one off a
 * likely tile size. */
#pragma once

#include "trial.h"

typedef enum {
    PLAN_SCREEN,  /* a short plan, without the largest grids, run before a benchmark */
    PLAN_QUICK,   /* takes a fraction of a second, for checking many kernels in one run */
    PLAN_THOROUGH /* takes a few seconds */
} plan_depth;

/* Returns the fixed list of test inputs, smallest first. The caller frees `items`. */
call_plan kernel_plan(const task_domain *domain, uint64_t seed, plan_depth depth);
call_plan random_plan(const task_domain *domain, uint64_t seed, size_t count);

/* Returns a spec of this shape with a random pattern, and a random band if the domain allows
 * one. */
grid_spec any_spec(const task_domain *domain, rng *random, shape size);

/* The smallest n for which n * n overflows an int. Two series of this length can be tested, since
 * their n * n cells are computed and never stored. */
enum { GIANT_SIDE = 46341 };

/* Sets `*spec` to an input of GIANT_SIDE by GIANT_SIDE. Returns false if the domain has none. */
bool giant_spec(const task_domain *domain, uint64_t seed, grid_spec *spec);

/* The rest of this header is what each kind of input uses to build its plan. */

typedef struct {
    const task_domain *domain;
    rng random;
    call_plan calls;
} planner;

/* Adjusts the spec's shape and frames to what the kernel accepts, and adds it to the plan with a
 * random memory layout. A spec with no parameter values gets random ones. */
void add_spec(planner *self, grid_spec spec);

/* A list of specs for add_spec. Their values must already suit the kernel, but their shapes need
 * not. */
typedef LIST_OF(grid_spec) spec_list;

/* Calls add_spec on each spec, and frees the list. */
void add_specs(planner *self, spec_list specs);

/* Returns inputs that expose faults at the edges of a band, for a kernel that accepts any band.
 * Defined in band_plan.c. */
spec_list banded_grids(const task_domain *domain, uint64_t seed, bool thorough);

static inline shape turned(shape size) {
    return (shape){size.cols, size.rows};
}
