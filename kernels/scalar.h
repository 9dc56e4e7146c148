/* The three textbook kernels. Read memo.c, table.c and rolling.c in that order. */
#pragma once

#include <gridpath.h>

gridpath_best_fn gridpath_memo_best, gridpath_table_best, gridpath_rolling_best;
gridpath_solve_fn gridpath_memo_solve, gridpath_table_solve;
