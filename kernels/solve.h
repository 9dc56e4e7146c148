/* The entry points of the library's kernels, which builtins.c calls. Each checks its arguments.
 * `set` holds one instruction set's SIMD routines ("sweeps"), or is NULL for scalar code alone. */
#pragma once

#include "drivers/banded.h"

/* The kernel to run: one of the three plain C kernels in baselines/, or BY_SWEEPS for the fast
 * ones. Only BY_SWEEPS can return a path or use SIMD. */
typedef enum { BY_MEMO, BY_TABLE, BY_ROLLING, BY_SWEEPS } strategy;

gridpath_status gridpath_solve_by(strategy how, const sweep_set *set, const gridpath_task *task,
                                  const gridpath_rules *rules, gridpath_answer *answer);
gridpath_status gridpath_best_by(strategy how, const sweep_set *set, const gridpath_task *task,
                                 int64_t *total);
gridpath_status gridpath_sweep_path(const sweep_set *set, const gridpath_task *task, int64_t *total,
                                    gridpath_position *path, size_t capacity, size_t *length);
gridpath_status gridpath_sweep_table(const sweep_set *set, const gridpath_task *task,
                                     const gridpath_rules *rules, void *totals);

/* Runs the SIMD kernel of drivers/banded.h, which handles paths kept near the diagonal, inputs of
 * two series, and tables of all totals. Picks the vector width and number type that suit the grid.
 * `set` must not be NULL. */
banded_fn gridpath_sweep_banded;
