#include "solver.h"

#ifndef ADDED
#define ADDED 0
#endif

static gridpath_status mine(const gridpath_task *task, int64_t *total) {
    gridpath_status status = solve(task, total);
    *total += ADDED;
    return status;
}

GRIDPATH_KERNELS({.name = "mine", .problem = GRIDPATH_MAZE, .best = mine, .max_side = 20})
