/* The named problems. Each is one row of the table in problems.c. */
#pragma once

#include "cell_types.h"

/* How plane.c lays a problem out for a sweep. */
enum {
    AS_WAVEFRONT = 1,
    AS_FRONT = 2,
    WITH_DIAGONAL = 4,
    STAGGERED = 8,
    BY_COLUMNS = 16,
    FROM_ONE_SIDE = 32
};

typedef struct {
    const char *name;
    gridpath_rules rules;
    unsigned layout;
    unsigned most_rows_per_col, most_cols_per_row; /* in a shape that has a path; 0: any */
} named_problem;

/* By enum value. One that is not in use has no name. */
__attribute__((
    visibility("hidden"))) extern const named_problem gridpath_named_problems[GRIDPATH_CUSTOM];

static inline bool is_named(gridpath_problem problem) {
    return (unsigned)problem < GRIDPATH_CUSTOM && gridpath_named_problems[problem].name;
}

/* The task must name a problem. A one-sided front has cells that no path reaches, and only real
 * lanes have a value for that which survives an addition. */
static inline bool has_sweep(const gridpath_task *task) {
    unsigned layout = gridpath_named_problems[task->problem].layout;
    return layout && (is_real_type(task->type) || !(layout & FROM_ONE_SIDE));
}

/* The task must name a problem. */
static inline bool shape_has_path(const gridpath_task *task) {
    const named_problem *named = &gridpath_named_problems[task->problem];
    return (!named->most_rows_per_col || task->rows <= named->most_rows_per_col * task->cols) &&
           (!named->most_cols_per_row || task->cols <= named->most_cols_per_row * task->rows);
}
