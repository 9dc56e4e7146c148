/* What one would write in plain C. All of them seek the least total, and none looks for NaNs. */
#pragma once

#include <gridpath.h>
#include <stdbool.h>

/* Fills the table of a named problem on a grid with no gaps, and returns the best total. With
 * `rolls` it keeps only two rows. A gold mine must be square, and always has its whole table. */
typedef double plain_table_fn(const gridpath_task *task, bool rolls, void *totals);
plain_table_fn plain_table_f32, plain_table_f64;

/* The total of two series of single values, under sqeuclidean. It keeps two rows, in `room`, and
 * visits only the band. */
typedef double plain_dtw_fn(const void *x, size_t rows, const void *y, size_t cols, size_t band,
                            void *room);
plain_dtw_fn plain_dtw_f32, plain_dtw_f64;
