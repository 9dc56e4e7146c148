/* A pair is two series, which define a grid of distances that is computed on demand. A kernel first
 * makes the pair "ready": it checks the values, and copies one series into a layout for vector
 * loads. */
#pragma once

#include "basics/task.h"

/* Distances are computed in blocks of up to this many, so buffers need this much padding. */
enum { SERIES_MARGIN = 64 };

/* Buffers are aligned to cache lines, because a load that crosses one costs as much as two
 * loads. */
enum { VECTOR_ALIGNMENT = 64 };

static inline void *aligned_above(void *place) {
    return (char *)place + -(uintptr_t)place % VECTOR_ALIGNMENT;
}

/* Returns the number of values in a prepared frame (one time step of a series). The cosine metric
 * appends one: see normalise_frames() in metrics.h. */
static inline size_t ready_size(unsigned metric, size_t dims) {
    return dims + (metric == GRIDPATH_COSINE);
}

/* Two series, prepared for computing distances. `of_lines` has a frame for each line (row or
 * column) of the grid, and `of_positions` a frame for each position on a line. Every metric is
 * exactly symmetric, so either series can take either role. For the cosine metric, both hold
 * normalised frames. */
typedef struct ready_pair {
    gridpath_metric metric;
    size_t dims;
    const void *of_lines;     /* value k of line n is at [n * ready_size() + k] */
    const void *of_positions; /* value k of position n is at [k * pitch + n] */
    size_t pitch;
    bool may_overflow; /* false if no distance or total can reach infinity */
    void *line;        /* a buffer for one line of distances, with padding */
    void *allocated;   /* heap memory, or NULL if the pair is small enough to fit in `room` */
    double room[2 * SERIES_MARGIN + 136];
} ready_pair;

/* Prepares `self` from a valid GRIDPATH_PAIR task. With `transposed`, lines are the grid's columns.
 * Returns GRIDPATH_INVALID if a value is not finite. After GRIDPATH_OK, the caller must free
 * self->allocated. */
typedef gridpath_status ready_fn(ready_pair *self, const gridpath_task *task, bool transposed);
ready_fn gridpath_ready_pair_f32, gridpath_ready_pair_f64;

static inline gridpath_status make_ready(ready_pair *self, const gridpath_task *task,
                                         bool transposed) {
    return REAL_FOR(cell_type_of(task), gridpath_ready_pair)(self, task, transposed);
}

/* Computes the positions [start, end) of a line into the same places of `self->line`. */
typedef void line_fn(const ready_pair *self, size_t line, size_t start, size_t end);
line_fn gridpath_compute_line_f32, gridpath_compute_line_f64;

/* Computes all of a pair's distances, and makes `stored` the equivalent task on a stored grid. The
 * caller must free stored->cells. */
gridpath_status gridpath_store_pair(const gridpath_task *task, gridpath_task *stored);

/* Like gridpath_validate_rules(), but returns GRIDPATH_INVALID instead of GRIDPATH_NO_PATH if a
 * series holds a NaN or an infinity. */
gridpath_status gridpath_validate_values(const gridpath_task *task, const gridpath_rules **rules,
                                         const void *output);
