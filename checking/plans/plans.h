/* The grids that `check` and `stress` always try, from the smallest up. Random grids alone never
 * overflow a lane: faults live in flat and ridged grids, in single lines, and one off a tile. */
#pragma once

#include "judging/trial.h"

typedef enum {
    PLAN_SCREEN,  /* before a timing, which brings large grids of its own */
    PLAN_QUICK,   /* a fraction of a second for each of a library's many entries */
    PLAN_THOROUGH /* a few seconds */
} plan_depth;

/* The caller frees `items`. */
call_plan kernel_plan(const task_domain *domain, uint64_t seed, plan_depth depth);
call_plan random_plan(const task_domain *domain, uint64_t seed, size_t count);
call_plan program_plan(const task_domain *domain, uint64_t seed);

/* Grids for the faults of kernels that work in tiles or in narrow lanes, whatever their sizes. */
typedef LIST_OF(grid_spec) spec_list;

/* The values are in the domain, and the shapes are yet to be fitted. The caller frees `items`. */
spec_list tiling_grids(const task_domain *domain, uint64_t seed, bool thorough);

/* The inputs that `stress` sends: each is a trial, with as many cases as the problem allows. */

/* `text` is the sample's own, and NULL for any other input. False stops the inputs. */
typedef bool input_fn(void *context, const trial *input, const char *text);

/* The sample, the smallest shapes, the extremes, and files of many cases. */
bool send_fixed_inputs(const task_domain *domain, rng *random, input_fn *receive, void *context);
bool send_random_input(const task_domain *domain, rng *random, input_fn *receive, void *context);
