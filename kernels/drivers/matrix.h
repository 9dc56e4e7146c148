/* The interface for computing DTW distance matrices. Each SIMD lane holds a different series y, and
 * all lanes are compared with the same series x, so no data moves between lanes. kernels/matrix.c
 * groups the series, and simd/matrix.c computes one group. */
#pragma once

#include "drivers/sweep.h"

/* The SIMD loop computes at most MOST_COLUMNS columns at once, and may read that many frames (time
 * steps) past the end of the longest series. */
enum { MOST_COLUMNS = 8, MOST_LANES = 16 };

typedef struct series_group {
    const gridpath_batch *batch;
    size_t count;               /* the number of lanes in use */
    size_t lengths[MOST_LANES]; /* each series' length, ascending; unused lanes repeat the last */
    /* The values of the group's series, interleaved so that each series fills one lane of the
     * vectors. Value k of frame n in lane l is at [(n * ready_size() + k) * lanes + l]. Shorter
     * series end in zeros. */
    const void *values;
    /* Work space of group_scratch() vectors, aligned for them. Between calls it keeps the band's
     * penalties, which are added to cells: infinity outside the band, and 0 inside. */
    void *scratch;
    size_t penalised_rows; /* the length of x that the cached penalties are for, or 0 */
} series_group;

/* Returns the scratch size in vectors: a column of totals, plus a band penalty for each
 * diagonal. */
static inline size_t group_scratch(size_t rows, size_t longest) {
    return rows + (rows + longest + 2 * MOST_COLUMNS);
}

/* Checks the arguments, and fills the caller's matrix. `set` may be NULL, and then every pair is
 * solved alone. */
gridpath_status gridpath_sweep_matrix(const sweep_set *set, const gridpath_batch *batch,
                                      void *totals, size_t stride);

/* The float and double implementations of gridpath_sweep_matrix(). batch->ys must be set, `stride`
 * must not be 0, and everything but the series' values must be validated. If `is_symmetric`, ys
 * equals xs. */
typedef gridpath_status matrix_fn(const sweep_set *set, const gridpath_batch *batch,
                                  bool is_symmetric, void *totals, size_t stride);
matrix_fn gridpath_matrix_f32, gridpath_matrix_f64;
