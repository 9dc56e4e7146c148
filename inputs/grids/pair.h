/* The two series of a grid that is a pair, and the task through which any grid is passed on. */
#pragma once

#include "grid.h"

/* Indexed by the library's enum, and ended by NULL. */
extern const char *const metric_names[];
enum { METRIC_COUNT = GRIDPATH_COSINE + 1 };

/* What a command line or a finding says about pairs. All zeros ask for stored cells. */
typedef struct {
    bool is_set, has_metric;
    frame_form frames; /* with `dims` 0 if any will do */
} pair_choice;

typedef enum { SERIES_X, SERIES_Y } series_id;

static inline char series_letter(series_id which) {
    return which == SERIES_X ? 'x' : 'y';
}

/* One series as a plain grid with a row for each frame. It shares the pair's memory. */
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

/* What a task may point to beside the values. It must last as long as the task. */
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

/* Points a task from task_of at a copy of one of its grid's parts. */
void move_part(gridpath_task *task, task_room *room, size_t part, const void *values,
               size_t stride);

/* The type of a task's stored values, which also decides that of its total. */
static inline gridpath_cell_type value_type_of(const gridpath_task *task) {
    return task->type == GRIDPATH_PAIR ? ((const gridpath_pair *)task->cells)->type : task->type;
}

/* One cell of any task, stored or computed. */
double task_cell(const gridpath_task *task, gridpath_position at);

/* A new grid that stores this one's cells, and has its band. A pair's series must be real. */
grid computed_cells(const grid *self);
