/* Describes the problems that the library knows by name, such as the maze and DTW. Each is one row
 * of the table in problems.c. */
#pragma once

#include "cell_types.h"

/* Flags for named_problem.layout. They tell plane_mapping/plane.c how to orient the problem's grid
 * for the fast kernels. */
enum {
    AS_WAVEFRONT = 1,  /* paths move right or down */
    AS_FRONT = 2,      /* every move goes to the next row, and at most one column aside */
    WITH_DIAGONAL = 4, /* with AS_WAVEFRONT: paths also move down-right */
    STAGGERED = 8,     /* with AS_WAVEFRONT: row r is taken to start at column r / 2 */
    BY_COLUMNS = 16,   /* with AS_FRONT: rows and columns swap roles */
    FROM_ONE_SIDE = 32 /* with AS_FRONT: paths never move down-left */
};

typedef struct {
    const char *name;
    gridpath_rules rules;
    unsigned layout;
    /* A grid has a path only if its sides are within these ratios. 0 means no limit. */
    unsigned most_rows_per_col, most_cols_per_row;
    bool only_least; /* the goal must be GRIDPATH_MIN */
} named_problem;

enum { PROBLEM_VALUES = GRIDPATH_DTW + 1 };

/* Indexed by gridpath_problem. The row of a value that is not in use has a NULL name. */
__attribute__((
    visibility("hidden"))) extern const named_problem gridpath_named_problems[PROBLEM_VALUES];

static inline bool is_named(gridpath_problem problem) {
    return (unsigned)problem < PROBLEM_VALUES && gridpath_named_problems[problem].name;
}

/* Returns whether the fast kernels can solve the task, which must name a problem. They solve all
 * but `alignment` (FROM_ONE_SIDE) with integer cells. That kernel marks unreachable cells with
 * -inf, which additions leave unchanged. No integer behaves that way. */
static inline bool has_sweep(const gridpath_task *task) {
    unsigned layout = gridpath_named_problems[task->problem].layout;
    return is_real_type(task->type) || !(layout & FROM_ONE_SIDE);
}

/* Whether a grid of this shape has a path at all. The task must name a problem. */
static inline bool shape_has_path(const gridpath_task *task) {
    const named_problem *named = &gridpath_named_problems[task->problem];
    return (!named->most_rows_per_col || task->rows <= named->most_rows_per_col * task->cols) &&
           (!named->most_cols_per_row || task->cols <= named->most_cols_per_row * task->rows);
}

/* Returns false if the task maximises a problem that allows only GRIDPATH_MIN. The task must name a
 * problem. */
static inline bool has_valid_goal(const gridpath_task *task) {
    return task->goal == GRIDPATH_MIN || !gridpath_named_problems[task->problem].only_least;
}
