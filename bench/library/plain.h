/* Textbook C loops, as baselines for the library. They all minimise, and none checks for NaNs. */
#pragma once

#include <gridpath.h>
#include <stdbool.h>

/* Fills the DP table of a named problem, and returns the best total. The grid's rows must be
 * contiguous. With `rolls`, only two rows are kept, except for goldmine, which needs a square grid
 * and the whole table. */
typedef double plain_table_fn(const gridpath_task *task, bool rolls, void *totals);
plain_table_fn plain_table_f32, plain_table_f64;

/* Returns the DTW total of two one-dimensional series under squared distance, visiting only the
 * cells in the band. `room` is scratch space for two rows. */
typedef double plain_dtw_fn(const void *x, size_t rows, const void *y, size_t cols, size_t band,
                            void *room);
plain_dtw_fn plain_dtw_f32, plain_dtw_f64;
