/* The grids that `check` and `stress` try, and the inputs that `stress` builds from them. Random
 * grids alone never overflow a SIMD lane, so the fixed plans add flat and ridged grids, single
 * lines, and sides that are one off a tile size. */
#pragma once

#include "harness/verdicts/oracle.h"

typedef enum {
    PLAN_SCREEN,  /* before a timing, which brings large grids of its own */
    PLAN_QUICK,   /* a fraction of a second for each of a library's many entries */
    PLAN_THOROUGH /* a few seconds */
} plan_depth;

/* plans.c: lists of grids, from the smallest up. The caller frees `items`. */
call_plan kernel_plan(const task_domain *domain, uint64_t seed, plan_depth depth);
call_plan random_plan(const task_domain *domain, uint64_t seed, size_t count);
call_plan program_plan(const task_domain *domain, uint64_t seed);

/* A grid of this shape with any pattern, and any band that the domain has. */
grid_spec any_spec(const task_domain *domain, rng *random, shape size);

/* In the lists below, the values are in the domain, and the shapes are yet to be fitted to it. The
 * caller frees `items`. */
typedef LIST_OF(grid_spec) spec_list;

/* tiling.c: grids that expose faults in kernels that use tiles or narrow lanes of any size. */
spec_list tiling_grids(const task_domain *domain, uint64_t seed, bool thorough);

/* bands.c: grids that expose faults at the edges of a band, for a domain whose band varies. */
spec_list banded_grids(const task_domain *domain, uint64_t seed, bool thorough);

/* pairs.c: the whole plan for a domain of pairs, with the quickest inputs first. */
spec_list pair_grids(const task_domain *domain, uint64_t seed, bool thorough);

/* The shortest side whose square overflows an int. A pair of that size takes little memory. */
enum { GIANT_SIDE = 46341 };

/* pairs.c: sets `*spec` to such a pair. False if the domain has none. */
bool giant_pair(const task_domain *domain, uint64_t seed, grid_spec *spec);

/* program_inputs.c: the inputs that `stress` sends. Each is a trial, and may have as many cases as
 * the problem allows. */

/* Receives one input, and returns false to stop the sending. `text` is the original text of the
 * problem's sample, and NULL for any other input. */
typedef bool input_fn(void *context, const trial *input, const char *text);

/* The sample, the smallest shapes, the extremes, and files of many cases. */
bool send_fixed_inputs(const task_domain *domain, const oracle *judge, rng *random,
                       input_fn *receive, void *context);
bool send_random_input(const task_domain *domain, const oracle *judge, rng *random,
                       input_fn *receive, void *context);

/* replacement.c. Changes a grid that the oracle has just skipped into one that it is more likely to
 * answer. `judged` is the domain within the oracle's stated limits, and `attempt` counts from 0.
 * False if it is time to give up. */
bool replace_spec(call_spec *spec, const oracle *judge, const task_domain *judged, size_t attempt,
                  rng *random);
