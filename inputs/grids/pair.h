/* Gives access to the two series of a pair, and converts any input to the gridpath_task that a
 * solver takes. A frame is one time step of a series, and a "plain grid" is an ordinary matrix. */
#pragma once

#include "grid.h"

/* The name of each gridpath_metric, followed by NULL. */
extern const char *const metric_names[];
enum { METRIC_COUNT = GRIDPATH_COSINE + 1 };

/* Says whether the input is a pair of series, as chosen on the command line or in a saved failing
 * test. `is_set` is true for a pair, and `has_metric` is true if `frames.metric` was given. All
 * zeros means a plain grid. */
typedef struct {
    bool is_set, has_metric;
    frame_form frames; /* `frames.dims`, the frame length, is 0 to allow any */
} pair_choice;

typedef enum { SERIES_X, SERIES_Y } series_id;

static inline char series_letter(series_id which) {
    return which == SERIES_X ? 'x' : 'y';
}

/* Returns one series as a plain grid with a row for each frame. It shares the pair's memory. */
static inline grid series_of(const grid *pair, series_id which) {
    size_t before = which == SERIES_X ? 0 : pair->rows * pair->frames.dims;
    const bool is_labels = which == SERIES_Y && pair->frames.has_labels;
    return (grid){which == SERIES_X ? pair->rows : pair->cols, is_labels ? 1 : pair->frames.dims,
                  is_labels ? GRIDPATH_I32 : pair->type,
                  .cells = (char *)pair->cells + before * size_of_cell(pair->type)};
}

/* Copies the values into one series of a pair, whose type may differ. */
static inline void copy_series(const grid *from, grid to) {
    for (size_t i = 0; i < cell_count(from); i++)
        set_cell(&to, i, cell_at(from, i));
}

/* Space for the gridpath_pair that a pair's task points to. It must live as long as the task. */
typedef gridpath_pair task_room;

static inline gridpath_task task_of(const grid *cells, gridpath_problem problem, gridpath_goal goal,
                                    task_room *room) {
    if (!is_pair(cells))
        return (gridpath_task){problem,     goal,        cells->type, cells->cells,
                               cells->rows, cells->cols, cells->cols};
    *room = (gridpath_pair){cells->type, cells->frames.metric, cells->cells,
                            series_of(cells, SERIES_Y).cells, cells->frames.dims};
    return (gridpath_task){problem, goal, GRIDPATH_PAIR, room, cells->rows, cells->cols, 0};
}

/* Points one array of a task made by task_of at `values`. `part` is 0 for a grid's cells or for
 * series x, and 1 for series y. */
void move_part(gridpath_task *task, task_room *room, size_t part, const void *values,
               size_t stride);

/* Returns the type of a task's cells or, for a pair, of the values in its series. The type of the
 * total follows from this type. */
static inline gridpath_cell_type value_type_of(const gridpath_task *task) {
    return task->type == GRIDPATH_PAIR ? ((const gridpath_pair *)task->cells)->type : task->type;
}

/* Returns one cell of a task: the stored value, or for a pair the distance between two frames. */
double task_cell(const gridpath_task *task, gridpath_position at);

/* Returns a new plain grid with this input's cells and band. A pair must be floating-point. */
grid computed_cells(const grid *self);
