/* The entry points of the kernels, which builtins.c lists. Each checks its arguments. `set` holds
 * the vector sweeps to use, or is NULL for scalar code alone. */
#pragma once

#include "drivers/banded.h"

gridpath_best_fn gridpath_memo_best, gridpath_table_best, gridpath_rolling_best;
gridpath_solve_fn gridpath_memo_solve, gridpath_table_solve, gridpath_rolling_solve;

gridpath_status gridpath_sweep_solve(const sweep_set *set, const gridpath_task *task,
                                     const gridpath_rules *rules, gridpath_answer *answer);
gridpath_status gridpath_sweep_best(const sweep_set *set, const gridpath_task *task,
                                    int64_t *total);
gridpath_status gridpath_sweep_path(const sweep_set *set, const gridpath_task *task, int64_t *total,
                                    gridpath_position *path, size_t capacity, size_t *length);
gridpath_status gridpath_sweep_table(const sweep_set *set, const gridpath_task *task,
                                     const gridpath_rules *rules, void *totals);

/* Runs the banded wavefront in the lanes that suit the plane. Here `set` must not be NULL. */
banded_fn gridpath_sweep_banded;
