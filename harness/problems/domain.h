/* The problems as people and judges know them, and the sets of tasks that a solver takes. */
#pragma once

#include "grids/grid.h"

enum { PROBLEM_COUNT = GRIDPATH_SEAM + 1, CORE_PROBLEM_COUNT = GRIDPATH_GOLDMINE + 1 };

/* Indexed by the library's enums, and ended by NULL. */
extern const char *const problem_names[], *const goal_names[], *const type_names[];

/* The index of a name in such a list, or -1. */
int index_of_name(const char *const *names, const char *name);

static inline bool header_is_width_first(gridpath_problem problem) {
    return problem == GRIDPATH_HONEYCOMB;
}

/* Such a file starts with a count of cases, and has each case's cells on one line. */
static inline bool file_has_cases(gridpath_problem problem) {
    return problem == GRIDPATH_GOLDMINE;
}

static inline bool has_path(gridpath_problem problem, shape size) {
    return problem != GRIDPATH_HONEYCOMB || size.rows <= 2 * size.cols;
}

static inline bool within_limits(shape size) {
    return size.rows >= 1 && size.rows <= GRIDPATH_MAX_SIDE && size.cols >= 1 &&
           size.cols <= GRIDPATH_MAX_SIDE && (uint64_t)size.rows * size.cols <= GRIDPATH_MAX_CELLS;
}

/* Fails the command, saying why, if the shape has no path. `where` names its source. */
void require_path(gridpath_problem problem, shape size, const char *where);

typedef struct {
    gridpath_problem problem;
    gridpath_goal goal;
    gridpath_cell_type type;
    value_range values;
    size_t min_side, max_side;
} domain;

#define JUDGE_VALUES ((value_range){0, 100})
enum { JUDGE_MAX_CASES = 1000 };

domain judge_domain(gridpath_problem problem);
bool same_combination(const domain *a, const domain *b);
bool same_domain(const domain *a, const domain *b);
bool domain_has_shape(const domain *self, shape size);
bool domain_has_values(const domain *self, value_range values);
bool domain_has(const domain *self, const grid *cells);

/* The nearest shape in the domain. */
shape domain_fit(const domain *self, shape size);

/* As "maze max u8". */
const char *combination_name(const domain *self);
