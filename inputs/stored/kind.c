/* The input_kind operations for a grid that holds its cells: a matrix, or a triangle. */
#include "inputs/formats/drawing.h"
#include "inputs/formats/writer.h"
#include "stored.h"

static gridpath_cell_type usual_stored_type(const task_domain *domain) {
    return narrowest_type(&domain->problem, domain->values);
}

static bool admits_any(const task_domain *domain, const grid *cells) {
    (void)domain, (void)cells;
    return true;
}

static void mend(const task_domain *domain, grid *cells) {
    clear_unused_cells(&domain->problem, cells);
}

static cell_rounding no_rounding(const grid *cells) {
    (void)cells;
    return (cell_rounding){0, 0};
}

static const char *why_invalid(gridpath_goal goal, const grid *cells) {
    for (size_t i = 0; i < cell_count(cells); i++) {
        double cell = cell_at(cells, i);
        if ((!isnan(cell) && cell != -losing_infinity(goal)) || is_closed(cells, i))
            continue;
        return format("row %zu, column %zu is %s", i / cells->cols + 1, i % cells->cols + 1,
                      isnan(cell) ? "NaN, which no total can include"
                      : goal == GRIDPATH_MAX
                          ? "inf, which would win outright; a wall is -inf, or inf with --min"
                          : "-inf, which would win outright; with --min a wall is inf");
    }
    return format("a total overflows %s", type_names[cells->type]);
}

static void write_stored(FILE *out, const problem_spec *problem, const grid *cells) {
    if (problem->header == HEADER_ROWS)
        fprintf(out, "%zu\n", cells->rows);
    else if (problem->header == HEADER_ROWS_COLS)
        fprintf(out, "%zu %zu\n", cells->rows, cells->cols);
    else if (problem->header == HEADER_COLS_ROWS)
        fprintf(out, "%zu %zu\n", cells->cols, cells->rows);
    write_values(out, problem, cells);
}

/* Describes a grid too large to draw by its commonest value and the exceptions. After shrinking,
 * those few exceptions are usually what triggers the bug. */
static void describe_cells(FILE *out, const task_domain *domain, const grid *cells) {
    enum { MAX_LISTED = 12 };
    size_t count = cell_count(cells), others = 0;
    double usual = 0;
    for (size_t i = 0, votes = 0; i < count; i++) { /* Boyer and Moore's majority vote */
        usual = votes ? usual : cell_at(cells, i);
        votes = cell_at(cells, i) == usual ? votes + 1 : votes - 1;
    }
    for (size_t i = 0; i < count; i++)
        others += cell_at(cells, i) != usual;
    if (others > MAX_LISTED) {
        value_range values = counted_values(domain, cells);
        fprintf(out, "its cells are %d..%d", values.low, values.high);
        return;
    }
    fprintf(out, "every cell is %s%s", cell_text(cells->type, usual).text, others ? ", but" : "");
    for (size_t i = 0; i < count; i++)
        if (cell_at(cells, i) != usual)
            fprintf(out, " (%zu,%zu)=%s", i / cells->cols + 1, i % cells->cols + 1,
                    cell_text(cells->type, cell_at(cells, i)).text);
}

static void draw_stored(FILE *out, const task_domain *domain, const grid *cells, drawing how) {
    if (is_drawable(&domain->problem, cells)) {
        draw_cells(out, &domain->problem, cells, how);
    } else {
        fprintf(out, "%stoo large to draw: ", how.indent);
        describe_cells(out, domain, cells);
        fputc('\n', out);
    }
    draw_given_path(out, &domain->problem, cells, how);
}

static const char *heading(const task_domain *domain, const grid *cells) {
    (void)cells;
    return grid_noun(&domain->problem);
}

static const char *no_suffix(const task_domain *domain) {
    (void)domain;
    return "";
}

const input_kind stored_kind = {
    .stores_cells = true,
    .adds_values = true,
    .usual_type = usual_stored_type,
    .generate = generate_stored,
    .plan = plan_stored,
    .admits = admits_any,
    .mend = mend,
    .rounding = no_rounding,
    .why_invalid = why_invalid,
    .write = write_stored,
    .draw = draw_stored,
    .heading = heading,
    .domain_suffix = no_suffix,
    .benchmark_suffix = no_suffix,
};
