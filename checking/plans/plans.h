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
