/* Declares the three simple kernels, which are written in plain C as baselines. Read memo.c,
 * table.c and rolling.c in that order. Their callers have already checked the task. */
#pragma once

#include "basics/recurrence.h"
#include "plane_mapping/plane.h"

/* A tabulate_fn allocates a total for every cell and finds the answer. A fill_fn fills the caller's
 * table of totals. */
typedef gridpath_status tabulate_fn(const recurrence *self, gridpath_answer *answer);
typedef void fill_fn(const recurrence *self, void *totals);
tabulate_fn EVERY_TYPED(gridpath_memo), EVERY_TYPED(gridpath_tabulate);
fill_fn EVERY_TYPED(gridpath_fill_table);

/* Finds the best total. After a NaN or an overflow it returns SPOILED, which tells the caller to
 * fall back to the general kernel. */
typedef gridpath_status rolling_fn(const grid_plane *plane, gridpath_answer *answer);
rolling_fn EVERY_TYPED(gridpath_rolling);
