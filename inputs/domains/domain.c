/* Builds and compares domains (the sets of inputs that kernels accept), and fits inputs to them. */
#include "kind.h"

#include <float.h>
#include <math.h>

gridpath_cell_type narrowest_type(const problem_spec *problem, value_range values) {
    value_range wall = {problem->rules.wall, problem->rules.wall};
    return type_for(problem->rules.has_wall ? range_union(values, wall) : values);
}

gridpath_cell_type usual_type(const task_domain *self) {
    return domain_kind(self)->usual_type(self);
}

task_domain judge_domain(const problem_spec *problem) {
    return (task_domain){.problem = *problem,
                         .goal = problem->goal,
                         .type = narrowest_type(problem, problem->values),
                         .values = problem->values,
                         .rows = problem->rows,
                         .cols = problem->cols,
                         .takes = problem->no_path[0] ? GRIDPATH_TAKES_NO_PATH : 0};
}

task_domain widest_domain(const problem_spec *problem, gridpath_goal goal,
                          gridpath_cell_type type) {
    const count_range any = {1, GRIDPATH_MAX_SIDE};
    return (task_domain){.problem = *problem,
                         .goal = goal,
                         .type = type,
                         .values = whole_range(type),
                         .rows = any,
                         .cols = any};
}

void limit_sides(task_domain *self, size_t side) {
    self->rows = (count_range){smaller(self->rows.least, side), smaller(self->rows.most, side)};
    self->cols = (count_range){smaller(self->cols.least, side), smaller(self->cols.most, side)};
}

bool same_combination(const task_domain *a, const task_domain *b) {
    return same_problem(&a->problem, &b->problem) && a->goal == b->goal && a->type == b->type &&
           domain_kind(a) == domain_kind(b) &&
           (a->metric == b->metric || a->varies_metric || b->varies_metric);
}

bool same_but_for_width(const task_domain *a, const task_domain *b) {
    task_domain like_b = *a;
    like_b.type = is_real(a->type) || is_real(b->type) ? a->type : b->type;
    return same_combination(&like_b, b);
}

static bool same_counts(count_range a, count_range b) {
    return a.least == b.least && a.most == b.most;
}

bool same_domain(const task_domain *a, const task_domain *b) {
    return same_combination(a, b) && a->values.low == b->values.low &&
           a->values.high == b->values.high && same_counts(a->rows, b->rows) &&
           same_counts(a->cols, b->cols) && a->equal_sides == b->equal_sides &&
           a->takes == b->takes && same_counts(a->dims, b->dims) &&
           a->varies_metric == b->varies_metric &&
           same_band(band_in(&a->problem.rules), band_in(&b->problem.rules)) &&
           a->is_bit_exact == b->is_bit_exact && a->is_batched == b->is_batched &&
           same_params(&a->params, &b->params) && a->symbols.form == b->symbols.form &&
           a->symbols.is_encoded == b->symbols.is_encoded &&
           strcmp(a->symbols.alphabet, b->symbols.alphabet) == 0;
}

bool domain_wall(const task_domain *self, double *wall) {
    const gridpath_rules *rules = &self->problem.rules;
    *wall = rules->has_wall ? (double)rules->wall : losing_infinity(self->goal);
    /* Only a grid of cells can hold walls (blocked cells). A series has no value that means a
     * wall. */
    if (!domain_kind(self)->stores_cells)
        return false;
    if (!rules->has_wall)
        return is_real(self->type) && self->takes & GRIDPATH_TAKES_WALLS;
    return rules->wall == clamp_value(rules->wall, whole_range(self->type));
}

value_range counted_values(const task_domain *self, const grid *cells) {
    double wall = 0, low = INFINITY, high = -INFINITY;
    bool has_walls = domain_wall(self, &wall);
    const grid stored = stored_values(cells);
    for (size_t row = 0; row < stored.rows; row++) {
        size_t end = smaller(row_length(&self->problem, shape_of(&stored), row), stored.cols);
        for (size_t col = 0; col < end; col++) {
            double cell = cell_at(&stored, row * stored.cols + col);
            if ((has_walls && cell == wall) || !isfinite(cell))
                continue;
            low = cell < low ? cell : low;
            high = cell > high ? cell : high;
        }
    }
    return low > high ? (value_range){self->values.low, self->values.low} : range_around(low, high);
}

bool domain_has_shape(const task_domain *self, shape size) {
    /* For a pair of series, the cells are computed on demand and take no memory, so their number is
     * not limited. */
    return (!domain_kind(self)->stores_cells || within_limits(size)) &&
           size.rows == clamp_count(size.rows, self->rows) &&
           size.cols == clamp_count(size.cols, self->cols) &&
           (!takes_only_squares(self) || size.rows == size.cols);
}

bool domain_has_values(const task_domain *self, value_range values) {
    return values.low >= self->values.low && values.high <= self->values.high;
}

bool domain_has_band(const task_domain *self, grid_band band) {
    return varies_band(self) || same_band(band, band_in(&self->problem.rules));
}

/* Whether a user's kernel must handle this float: it lies within ±2^31, and is not subnormal. */
static bool is_ordinary(gridpath_cell_type type, double cell) {
    double least = type == GRIDPATH_F32 ? FLT_MIN : DBL_MIN;
    return cell == 0 || (fabs(cell) >= least && fabs(cell) <= -(double)INT32_MIN);
}

/* Whether the domain accepts every floating-point value in the grid. This checks what a range
 * cannot: a kernel for integers takes no fractions, and only some kernels take infinities. */
static bool takes_reals(const task_domain *self, const grid *cells) {
    bool takes_walls = self->takes & GRIDPATH_TAKES_WALLS;
    for (size_t i = 0; is_real(cells->type) && i < value_count(cells); i++) {
        double cell = cell_at(cells, i), stored = rounded_to(self->type, cell);
        bool fits = !is_real(self->type)
                        ? cell == floor(cell) && cell >= INT32_MIN && cell <= INT32_MAX
                        : self->is_bit_exact || is_ordinary(self->type, stored) ||
                              (takes_walls && cell == losing_infinity(self->goal));
        if (!fits)
            return false;
    }
    return true;
}

bool domain_has(const task_domain *self, const grid *cells) {
    return domain_has_shape(self, shape_of(cells)) && domain_has_band(self, cells->band) &&
           domain_has_frames(self, cells->frames) && takes_reals(self, cells) &&
           has_param_values(&self->params, &cells->params) &&
           domain_kind(self)->admits(self, cells) &&
           domain_has_values(self, counted_values(self, cells));
}

shape domain_clamp(const task_domain *self, shape size) {
    if (takes_only_squares(self)) { /* use a square with about the same number of cells */
        double cells = fmin((double)size.rows * (double)size.cols, (double)GRIDPATH_MAX_CELLS);
        size.rows = size.cols = (size_t)lround(sqrt(cells));
    }
    size.cols = clamp_count(size.cols, self->cols);
    size.rows =
        smaller(clamp_count(size.rows, self->rows), GRIDPATH_MAX_CELLS / larger(size.cols, 1));
    return size;
}

shape domain_fit(const task_domain *self, shape size) {
    problem_spec problem = self->problem;
    if (self->equal_sides && !has_equal_sides(&problem))
        problem.geometry = SHAPE_SQUARE;
    return largest_with_path(&problem, (shape){self->rows.least, self->cols.least},
                             domain_clamp(self, size));
}

grid_band domain_fit_band(const task_domain *self, shape size, grid_band band) {
    if (!varies_band(self))
        return band_in(&self->problem.rules);
    while (band.is_set && !(self->takes & GRIDPATH_TAKES_NO_PATH) &&
           band.radius < smaller(size.rows, size.cols)) {
        const problem_spec banded = with_band(&self->problem, band);
        if (has_path(&banded, size))
            break;
        band.radius = 2 * band.radius + 1;
    }
    return clamp_band(band, size);
}

void clear_unused_cells(const problem_spec *problem, grid *cells) {
    for (size_t row = 0; row < cells->rows; row++)
        for (size_t col = row_length(problem, shape_of(cells), row); col < cells->cols; col++)
            set_cell(cells, row * cells->cols + col, 0);
}

grid domain_grid(const task_domain *self, const grid_spec *spec) {
    grid_spec fitted = *spec;
    fitted.band = domain_fit_band(self, spec->size, spec->band);
    grid cells = domain_kind(self)->generate(self, &fitted);
    cells.params = spec->params;
    return cells;
}

bool domain_has_symbols(const task_domain *self, const symbol_set *symbols) {
    const char *own = self->symbols.alphabet, *theirs = symbols->alphabet;
    return !*own || (*theirs && !theirs[strspn(theirs, own)]);
}

void encode_symbols(const task_domain *self, grid *cells) {
    const char *alphabet = self->symbols.alphabet;
    for (size_t i = 0; self->symbols.is_encoded && i < value_count(cells); i++)
        set_cell(cells, i, (double)strcspn(alphabet, (char[]){(char)(int)cell_at(cells, i), 0}));
}

void domain_complete(const task_domain *self, grid *cells) {
    if (!varies_band(self))
        cells->band = band_in(&self->problem.rules);
    cells->frames.metric = self->metric;
}

const char *combination_name(const task_domain *self) {
    return format("%s %s %s%s", self->problem.name, goal_names[self->goal], type_names[self->type],
                  domain_kind(self)->domain_suffix(self));
}

const char *band_and_frames_name(const task_domain *self) {
    const gridpath_rules *rules = &self->problem.rules;
    return format("%s%s", rules->has_band ? format("/band-%u", rules->band) : "",
                  domain_kind(self)->benchmark_suffix(self));
}
