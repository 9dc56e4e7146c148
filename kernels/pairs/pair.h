/* A pair is a grid that is never stored. Before a kernel computes its cells, the pair is made
 * ready: its values are checked, and one series is copied into the order in which vectors read it.
 */
#pragma once

#include "basics/task.h"

/* Cells are computed in blocks of up to this many, so a series and a line have as many to spare. */
enum { SERIES_MARGIN = 64 };

/* A load that crosses a cache line costs as much as two. */
enum { VECTOR_ALIGNMENT = 64 };

static inline void *aligned_above(void *place) {
    return (char *)place + -(uintptr_t)place % VECTOR_ALIGNMENT;
}

/* The values in a frame that has been made ready. Cosine adds one: see normalise_frames(). */
static inline size_t ready_size(unsigned metric, size_t dims) {
    return dims + (metric == GRIDPATH_COSINE);
}

/* One series gives a frame to each line, and the other a frame to each position on the lines. Every
 * metric is symmetric to the last bit, so either series may be either. Under the cosine metric,
 * both hold the frames after they have been divided by their norms. */
typedef struct ready_pair {
    gridpath_metric metric;
    size_t dims;
    const void *of_lines;     /* value k of line n is at [n * ready_size() + k] */
    const void *of_positions; /* value k of position n is at [k * pitch + n] */
    size_t pitch;
    bool may_overflow; /* if not, no cell and no total can reach infinity */
    void *line;        /* room for a line of cells, and a margin */
    void *allocated;   /* NULL if `room` was enough, since malloc() would slow a small pair */
    double room[2 * SERIES_MARGIN + 136];
} ready_pair;

/* The task must be a valid pair. With `transposed`, the lines are its columns. Returns
 * GRIDPATH_INVALID for a bad value. After GRIDPATH_OK, the caller must free `allocated`. */
typedef gridpath_status ready_fn(ready_pair *self, const gridpath_task *task, bool transposed);
ready_fn gridpath_ready_pair_f32, gridpath_ready_pair_f64;

static inline gridpath_status make_ready(ready_pair *self, const gridpath_task *task,
                                         bool transposed) {
    return REAL_FOR(cell_type_of(task), gridpath_ready_pair)(self, task, transposed);
}

/* Computes the positions [start, end) of a line into the same places of `self->line`. */
typedef void line_fn(const ready_pair *self, size_t line, size_t start, size_t end);
line_fn gridpath_compute_line_f32, gridpath_compute_line_f64;

/* Gives the same task as a stored grid, whose cells the caller must free. */
gridpath_status gridpath_store_pair(const gridpath_task *task, gridpath_task *stored);

/* As gridpath_validate_rules(), but a pair that has no path is still invalid if a value is bad. */
gridpath_status gridpath_validate_values(const gridpath_task *task, const gridpath_rules **rules,
                                         const void *output);
