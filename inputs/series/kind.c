/* The input_kind operations for a pair of numeric series. */
#include "inputs/formats/drawing.h"
#include "inputs/formats/writer.h"
#include "series.h"

static gridpath_cell_type usual_series_type(const task_domain *domain) {
    (void)domain;
    return GRIDPATH_F64;
}

/* Whether the value is so near zero that its squared difference from another could be subnormal. */
static bool is_tiny(const task_domain *self, double value) {
    return value != 0 && fabs(value) < (self->type == GRIDPATH_F32 ? 0x1p-39 : 0x1p-458);
}

static bool lacks_direction(const grid *pair, size_t first) {
    if (pair->frames.metric != GRIDPATH_COSINE)
        return false;
    for (size_t i = first; i < first + pair->frames.dims; i++)
        if (cell_at(pair, i) != 0)
            return false;
    return true;
}

static bool has_ordinary_series(const task_domain *self, const grid *pair) {
    for (size_t i = 0; !self->is_bit_exact && i < value_count(pair); i++)
        if (is_tiny(self, cell_at(pair, i)) ||
            (i % pair->frames.dims == 0 && lacks_direction(pair, i)))
            return false;
    return true;
}

void mend_series(const task_domain *self, grid *pair) {
    if (self->is_bit_exact)
        return;
    for (size_t i = 0; i < value_count(pair); i++)
        if (is_tiny(self, cell_at(pair, i)))
            set_cell(pair, i, 0);
    for (size_t first = 0; first < value_count(pair); first += pair->frames.dims)
        if (lacks_direction(pair, first))
            set_cell(pair, first, clamp_value(self->values.high > 0 ? 1 : -1, self->values));
}

static void plan_series(planner *plan, plan_depth depth) {
    add_by_work(plan,
                series_specs(plan->domain, random_bits(&plan->random), depth == PLAN_THOROUGH));
}

cell_rounding rounding_of_distances(const grid *pair) {
    enum { STEPS_BESIDE_A_SUM = 3, ROOT_AND_SQUARE = 3 };
    const double steps = (double)pair->frames.dims + STEPS_BESIDE_A_SUM;
    /* Cosine distance adds an absolute error, since each product is divided by two rounded
     * norms. */
    return (cell_rounding){steps + ROOT_AND_SQUARE,
                           pair->frames.metric == GRIDPATH_COSINE ? 2 * steps : 0};
}

static const char *why_invalid(gridpath_goal goal, const grid *pair) {
    (void)goal;
    return format("a distance or a total overflows %s", type_names[pair->type]);
}

void write_pair(FILE *out, const problem_spec *problem, const grid *pair) {
    const grid values = stored_values(pair);
    fprintf(out, "%zu %zu %zu\n", pair->rows, pair->cols, pair->frames.dims);
    write_values(out, problem, &values);
}

void draw_series(FILE *out, const char *indent, const grid *pair, series_id which) {
    enum { SERIES_COLUMNS = 90 };
    const grid series = series_of(pair, which);
    const size_t dims = series.cols, count = cell_count(&series);
    int column = fprintf(out, "%s%c:", indent, series_letter(which));
    for (size_t i = 0; i < smaller(count, MOST_DRAWN_VALUES); i++) {
        if (column > SERIES_COLUMNS)
            column = fprintf(out, "\n%s  ", indent);
        column += fprintf(out, " %s%s%s", dims > 1 && i % dims == 0 ? "(" : "",
                          cell_text(series.type, cell_at(&series, i)).text,
                          dims > 1 && i % dims == dims - 1 ? ")" : "");
    }
    if (count > MOST_DRAWN_VALUES)
        fprintf(out, " and %zu more", count - MOST_DRAWN_VALUES);
    fputc('\n', out);
}

static void draw_pair(FILE *out, const task_domain *domain, const grid *pair, drawing how) {
    draw_series(out, how.indent, pair, SERIES_X);
    draw_series(out, how.indent, pair, SERIES_Y);
    draw_path(out, &domain->problem, pair, how);
    draw_given_path(out, &domain->problem, pair, how);
}

static const char *heading(const task_domain *domain, const grid *pair) {
    return format("pair%s%s", pair->frames.dims > 1 ? format(", %zu dims", pair->frames.dims) : "",
                  domain->varies_metric ? format(", %s", metric_names[pair->frames.metric]) : "");
}

static const char *domain_suffix(const task_domain *domain) {
    return domain->varies_metric ? " pairs" : format(" %s pairs", metric_names[domain->metric]);
}

static const char *benchmark_suffix(const task_domain *domain) {
    return format("/%s-%zu", metric_names[domain->metric], domain->dims.least);
}

size_t shared_start(const grid *pair, size_t spare) {
    const grid x = series_of(pair, SERIES_X), y = series_of(pair, SERIES_Y);
    size_t same = 0, shorter = smaller(cell_count(&x), cell_count(&y));
    while (same + spare < shorter && cell_at(&x, same) == cell_at(&y, same))
        same++;
    return same / pair->frames.dims;
}

const input_kind series_kind = {
    .usual_type = usual_series_type,
    .generate = generate_series,
    .plan = plan_series,
    .admits = has_ordinary_series,
    .mend = mend_series,
    .rounding = rounding_of_distances,
    .why_invalid = why_invalid,
    .write = write_pair,
    .draw = draw_pair,
    .heading = heading,
    .domain_suffix = domain_suffix,
    .benchmark_suffix = benchmark_suffix,
    .make_near_copy = make_near_copy,
    .shared_start = shared_start,
};
