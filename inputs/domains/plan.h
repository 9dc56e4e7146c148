/* A plan is the list of inputs that `check` tries on a kernel. Random inputs alone never overflow a
 * SIMD lane, so each kind of input plans extreme ones too, and sides that are one off a tile size.
 */
#pragma once

#include "trial.h"

typedef enum {
    PLAN_SCREEN,  /* before a timing, which brings large grids of its own */
    PLAN_QUICK,   /* a fraction of a second for each of a library's many entries */
    PLAN_THOROUGH /* a few seconds */
} plan_depth;

/* The fixed plan goes from the smallest inputs up. The caller frees `items`. */
call_plan kernel_plan(const task_domain *domain, uint64_t seed, plan_depth depth);
call_plan random_plan(const task_domain *domain, uint64_t seed, size_t count);

/* An input of this shape with any pattern, and any band that the domain has. */
grid_spec any_spec(const task_domain *domain, rng *random, shape size);

/* The shortest side whose square overflows an int. A pair of that size takes little memory. */
enum { GIANT_SIDE = 46341 };

/* Sets `*spec` to an input of that size. False if the domain has none. */
bool giant_spec(const task_domain *domain, uint64_t seed, grid_spec *spec);

/* The rest is for the kinds of input, which write their plans with it. */

typedef struct {
    const task_domain *domain;
    rng random;
    call_plan calls;
} planner;

/* Fits the spec to the domain, and adds it with a random layout. Unless it has parameters, it gets
 * random ones. */
void add_spec(planner *self, grid_spec spec);

/* The values of these are in the domain, and their shapes are yet to be fitted to it. */
typedef LIST_OF(grid_spec) spec_list;

/* Adds each, and frees the list. */
void add_specs(planner *self, spec_list specs);

/* band_plan.c: inputs that expose faults at the edges of a band, for a domain whose band varies. */
spec_list banded_grids(const task_domain *domain, uint64_t seed, bool thorough);

static inline shape turned(shape size) {
    return (shape){size.cols, size.rows};
}
