/* Accumulates a summary of the inputs tested, and decides whether they were enough for a pass. */
#include "coverage.h"

enum { FEWEST_JUDGED = 20, FEWEST_ALIKE = 5 };

static count_range spanning(count_range a, count_range b) {
    return (count_range){smaller(a.least, b.least), larger(a.most, b.most)};
}

static void add_bands(coverage *sum, const coverage *more) {
    if (more->banded)
        sum->radii = sum->banded ? spanning(sum->radii, more->radii) : more->radii;
    sum->banded += more->banded;
    sum->unbanded += more->unbanded;
}

static coverage coverage_of(const trial *input, const verdict *outcome) {
    shape largest = largest_shape(input);
    if (outcome->ran_too_long)
        return (coverage){.too_slow_from = largest};
    if (outcome->declined)
        return (coverage){.declined = !outcome->is_unjudged};
    if (outcome->is_unjudged)
        return (coverage){.only_run = 1, .largest_run = largest};
    coverage one = {.passed = 1,
                    .paths_checked = outcome->path_checked,
                    .most_cells = area(largest),
                    .first_answer = outcome->answer_hash,
                    .answers_vary = outcome->answer_hash == 0};
    FOR_EACH (each, input) {
        one.most = (shape){larger(one.most.rows, each->cells.rows),
                           larger(one.most.cols, each->cells.cols)};
        one.square = larger(one.square, smaller(each->cells.rows, each->cells.cols));
        const count_range dims = {each->cells.frames.dims, each->cells.frames.dims};
        one.dims = each == input->items ? dims : spanning(one.dims, dims);
        grid_band band = each->cells.band;
        add_bands(&one, &(coverage){.banded = band.is_set,
                                    .unbanded = !band.is_set,
                                    .radii = {band.radius, band.radius}});
    }
    return one;
}

void count_input(coverage *self, const task_domain *domain, const trial *input,
                 const verdict *outcome) {
    enum { CHEAP_CELLS = 10000 };
    coverage one = coverage_of(input, outcome);
    /* Skip scanning large grids for their range of values: the small grids soon cover the same
     * range. */
    if (one.passed)
        one.values = self->passed && one.most_cells > CHEAP_CELLS ? self->values
                                                                  : trial_values(domain, input);
    for (size_t i = 0; i < domain->params.count; i++)
        one.least_params[i] = one.greatest_params[i] =
            param_value(&domain->params.items[i], &input->items->cells.params);
    add_coverage(self, &one);
}

void add_coverage(coverage *sum, const coverage *more) {
    if (more->passed) {
        sum->values = sum->passed ? range_union(sum->values, more->values) : more->values;
        sum->dims = sum->passed ? spanning(sum->dims, more->dims) : more->dims;
        for (size_t i = 0; i < MOST_PARAMS; i++) {
            if (!sum->passed || more->least_params[i] < sum->least_params[i])
                sum->least_params[i] = more->least_params[i];
            if (!sum->passed || more->greatest_params[i] > sum->greatest_params[i])
                sum->greatest_params[i] = more->greatest_params[i];
        }
        sum->first_answer = sum->passed ? sum->first_answer : more->first_answer;
        sum->answers_vary |= more->answers_vary || more->first_answer != sum->first_answer;
    }
    add_bands(sum, more);
    sum->passed += more->passed;
    sum->paths_checked += more->paths_checked;
    sum->declined += more->declined;
    sum->left_out += more->left_out;
    sum->lacks_giant = more->lacks_giant ? more->lacks_giant : sum->lacks_giant;
    sum->only_run += more->only_run;
    sum->most =
        (shape){larger(sum->most.rows, more->most.rows), larger(sum->most.cols, more->most.cols)};
    sum->most_cells = larger(sum->most_cells, more->most_cells);
    sum->square = larger(sum->square, more->square);
    if (area(more->largest_run) > area(sum->largest_run))
        sum->largest_run = more->largest_run;
    if (area(more->too_slow_from) &&
        (!area(sum->too_slow_from) || area(more->too_slow_from) < area(sum->too_slow_from)))
        sum->too_slow_from = more->too_slow_from;
}

bool has_judged_too_few(const coverage *self, const oracle *judge) {
    return self->passed < FEWEST_JUDGED &&
           self->declined + self->left_out + judge->skipped > self->passed;
}

bool has_one_answer(const coverage *self, const task_domain *domain) {
    bool inputs_differ = domain->values.low < domain->values.high ||
                         domain->rows.least < domain->rows.most ||
                         domain->cols.least < domain->cols.most;
    return inputs_differ && self->passed >= FEWEST_ALIKE && !self->answers_vary;
}
