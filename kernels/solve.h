/* The calls of the kernels that work on a plane. They check the call, and send rules that have no
 * sweep, and real cells that spoil one, to the general kernel. */
#pragma once

#include "sweeps/sweep.h"

/* Solves a valid task that has a sweep, or returns SPOILED. `set` is NULL for scalar code alone. */
typedef gridpath_status plane_fn(const sweep_set *set, const gridpath_task *task,
                                 gridpath_answer *answer);
plane_fn EVERY_TYPED(gridpath_rolling), EVERY_TYPED(gridpath_sweep);

gridpath_best_fn gridpath_rolling_best;
gridpath_solve_fn gridpath_rolling_solve;

gridpath_status gridpath_sweep_solve(const sweep_set *set, const gridpath_task *task,
                                     const gridpath_rules *rules, gridpath_answer *answer);
gridpath_status gridpath_sweep_best(const sweep_set *set, const gridpath_task *task,
                                    int64_t *total);
gridpath_status gridpath_sweep_path(const sweep_set *set, const gridpath_task *task, int64_t *total,
                                    gridpath_position *path, size_t capacity, size_t *length);
