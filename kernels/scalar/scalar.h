/* The textbook kernels that fill a table. Read memo.c, table.c and rolling.c in that order. */
#pragma once

#include "basics/recurrence.h"
#include "planes/plane.h"

/* What those of `memo` and `table` do with a task that has passed every check. */
typedef gridpath_status tabulate_fn(const recurrence *self, gridpath_answer *answer);
typedef void fill_fn(const recurrence *self, void *totals);
tabulate_fn EVERY_TYPED(gridpath_memo), EVERY_TYPED(gridpath_table);
fill_fn EVERY_TYPED(gridpath_fill_table);

plane_fn EVERY_TYPED(gridpath_rolling);
