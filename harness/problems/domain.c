#include "domain.h"

#include <string.h>

const char *const problem_names[] = {"maze", "honeycomb", "goldmine", "lattice", "seam", NULL};
const char *const goal_names[] = {"max", "min", NULL};
const char *const type_names[] = {"u8", "i32", NULL};

int index_of_name(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

void require_path(gridpath_problem problem, shape size, const char *where) {
    if (!has_path(problem, size))
        fail("%s: no path: a honeycomb of %zu rows needs a width of %zu, and this one has %zu",
             where, size.rows, (size.rows + 1) / 2, size.cols);
}

domain judge_domain(gridpath_problem problem) {
    return (domain){.problem = problem,
                    .values = JUDGE_VALUES,
                    .min_side = problem == GRIDPATH_HONEYCOMB ? 2 : 1,
                    .max_side = problem == GRIDPATH_GOLDMINE ? 20 : 1000};
}

bool same_combination(const domain *a, const domain *b) {
    return a->problem == b->problem && a->goal == b->goal && a->type == b->type;
}

bool same_domain(const domain *a, const domain *b) {
    return same_combination(a, b) && a->values.low == b->values.low &&
           a->values.high == b->values.high && a->min_side == b->min_side &&
           a->max_side == b->max_side;
}

bool domain_has_shape(const domain *self, shape size) {
    return within_limits(size) && has_path(self->problem, size) &&
           smaller(size.rows, size.cols) >= self->min_side &&
           larger(size.rows, size.cols) <= self->max_side;
}

bool domain_has_values(const domain *self, value_range values) {
    return values.low >= self->values.low && values.high <= self->values.high;
}

bool domain_has(const domain *self, const grid *cells) {
    return domain_has_shape(self, shape_of(cells)) && domain_has_values(self, grid_values(cells));
}

shape domain_fit(const domain *self, shape size) {
    size.cols = smaller(larger(size.cols, self->min_side), self->max_side);
    size.rows = smaller(larger(size.rows, self->min_side), self->max_side);
    size.rows = smaller(size.rows, GRIDPATH_MAX_CELLS / size.cols);
    if (!has_path(self->problem, size))
        size.rows = 2 * size.cols;
    return size;
}

const char *combination_name(const domain *self) {
    return format("%s %s %s", problem_names[self->problem], goal_names[self->goal],
                  type_names[self->type]);
}
