/* For the totals of many pairs, each lane of a vector gets a different series y, and all of them
 * are aligned with one series x. The lanes never depend on each other, so nothing is moved between
 * them. matrix.c forms the groups, and simd/matrix.c sweeps one. */
#pragma once

#include "drivers/sweep.h"

/* A sweep takes so many columns at a time, at most. It reads that far past the longest series. */
enum { MOST_COLUMNS = 8, MOST_LANES = 16 };

typedef struct series_group {
    const gridpath_batch *batch;
    size_t count;               /* the lanes in use; the others repeat the last one */
    size_t lengths[MOST_LANES]; /* in rising order */
    /* Value k of frame n in lane l is at [(n * ready_size() + k) * lanes + l]. Shorter series end
     * in zeros. */
    const void *values;
    /* Room for group_scratch() vectors, aligned as they are. A sweep leaves its penalties there. */
    void *scratch;
    size_t penalised_rows; /* the length of x that those penalties are for, or 0 */
} series_group;

/* A column of totals, and a penalty for each diagonal. */
static inline size_t group_scratch(size_t rows, size_t longest) {
    return rows + (rows + longest + 2 * MOST_COLUMNS);
}

/* Checks the arguments, and fills the caller's matrix. `set` may be NULL, and then every pair is
 * solved alone. */
gridpath_status gridpath_sweep_matrix(const sweep_set *set, const gridpath_batch *batch,
                                      void *totals, size_t stride);

/* Its part for each type. The batch has ys, the stride is not 0, and only the values are yet to be
 * checked. If the matrix is symmetric, the ys are the xs. */
typedef gridpath_status matrix_fn(const sweep_set *set, const gridpath_batch *batch,
                                  bool is_symmetric, void *totals, size_t stride);
matrix_fn gridpath_matrix_f32, gridpath_matrix_f64;
