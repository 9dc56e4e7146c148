/* A plan is the list of inputs that `check` tries on a kernel. Random inputs alone never overflow a
 * SIMD lane, so plans also include extreme values, and sides one more or less than a tile size. */
#pragma once

#include "trial.h"

typedef enum {
    PLAN_SCREEN,  /* a short check before a benchmark, which has its own large grids */
    PLAN_QUICK,   /* a fraction of a second for each of a library's many entries */
    PLAN_THOROUGH /* a few seconds */
} plan_depth;

/* Returns the fixed list of test inputs, smallest first. The caller frees `items`. */
call_plan kernel_plan(const task_domain *domain, uint64_t seed, plan_depth depth);
call_plan random_plan(const task_domain *domain, uint64_t seed, size_t count);

/* Returns a spec of this shape with a random pattern, and a random band if the domain allows
 * one. */
grid_spec any_spec(const task_domain *domain, rng *random, shape size);

/* The shortest side whose square overflows an int. Two series of this length take little memory. */
enum { GIANT_SIDE = 46341 };

/* Sets `*spec` to an input of GIANT_SIDE by GIANT_SIDE. Returns false if the domain has none. */
bool giant_spec(const task_domain *domain, uint64_t seed, grid_spec *spec);

/* The rest of this header is what each kind of input uses to build its plan. */

typedef struct {
    const task_domain *domain;
    rng random;
    call_plan calls;
} planner;

/* Fits the spec to the domain, and adds it to the plan with a random memory layout. A spec with no
 * parameter values gets random ones. */
void add_spec(planner *self, grid_spec spec);

/* A list of specs whose values are in the domain, but whose shapes may not be yet. */
typedef LIST_OF(grid_spec) spec_list;

/* Calls add_spec on each spec, and frees the list. */
void add_specs(planner *self, spec_list specs);

/* band_plan.c: inputs that expose faults at the edges of a band, for a domain whose band varies. */
spec_list banded_grids(const task_domain *domain, uint64_t seed, bool thorough);

static inline shape turned(shape size) {
    return (shape){size.cols, size.rows};
}
