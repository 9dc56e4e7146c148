#include "drawing.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_ROWS = 40,
    MOST_COLUMNS = 130,
    BESIDE_COLUMNS = 96,
    MOST_VALUES = 300,
    SERIES_COLUMNS = 90
};

static number_text drawn_cell(const problem_spec *problem, const grid *cells, size_t index) {
    double cell = cell_at(cells, index);
    if (problem->cells == CELLS_PACKED && !is_real(cells->type) && cell >= 0 &&
        cell < (double)strlen(problem->symbols))
        return (number_text){{problem->symbols[(size_t)cell]}};
    if (is_rules_wall(problem, cell))
        return (number_text){"#"};
    return cell_text(cells->type, cell);
}

static size_t widest_cell(const problem_spec *problem, const grid *cells) {
    size_t width = 0;
    for (size_t i = 0; i < cell_count(cells); i++)
        width = larger(width, strlen(drawn_cell(problem, cells, i).text));
    return width;
}

bool is_drawable(const problem_spec *problem, const grid *cells) {
    return cells->rows <= MOST_ROWS && cells->cols <= MOST_COLUMNS &&
           (is_pair(cells) ? value_count(cells) <= MOST_VALUES
                           : cells->cols * (widest_cell(problem, cells) + 2) <= MOST_COLUMNS);
}

static void draw_series(FILE *out, const char *indent, const grid *pair, series_id which) {
    const grid series = series_of(pair, which);
    const size_t dims = series.cols, count = cell_count(&series);
    int column = fprintf(out, "%s%c:", indent, series_letter(which));
    for (size_t i = 0; i < smaller(count, MOST_VALUES); i++) {
        if (column > SERIES_COLUMNS)
            column = fprintf(out, "\n%s  ", indent);
        column += fprintf(out, " %s%s%s", dims > 1 && i % dims == 0 ? "(" : "",
                          cell_text(series.type, cell_at(&series, i)).text,
                          dims > 1 && i % dims == dims - 1 ? ")" : "");
    }
    if (count > MOST_VALUES)
        fprintf(out, " and %zu more", count - MOST_VALUES);
    fputc('\n', out);
}

void *best_totals(const problem_spec *problem, gridpath_goal goal, const grid *cells) {
    ruled_task posed = problem_task(problem, goal, cells);
    void *totals = allocate(cell_count(cells),
                            is_real(cells->type) ? size_of_cell(cells->type) : sizeof(int64_t));
    if (gridpath_solve_table(&posed.task, &posed.rules, totals) == GRIDPATH_OK)
        return totals;
    free(totals);
    return NULL;
}

number_text best_total_text(gridpath_cell_type type, const void *totals, size_t index) {
    total_value total = is_real(type) ? (total_value){.real = load_cell(type, totals, index)}
                                      : (total_value){((const int64_t *)totals)[index]};
    bool is_reached = is_real(type) ? !isinf(total.real) : total.whole != GRIDPATH_UNREACHABLE;
    return is_reached ? total_text(type, total) : (number_text){"-"};
}

/* A grid's cells as they are drawn, or else its best totals. */
typedef struct {
    const problem_spec *problem;
    const grid *cells;
    const bool *on_path;
    const void *totals; /* NULL for the cells */
    int width;          /* of each entry */
} sheet;

static number_text entry_text(const sheet *self, size_t index) {
    return self->totals ? best_total_text(self->cells->type, self->totals, index)
                        : drawn_cell(self->problem, self->cells, index);
}

static bool is_staggered(const sheet *self) {
    return self->problem->id == GRIDPATH_HONEYCOMB;
}

/* Sets the width of an entry, and returns that of the widest row. */
static int measure(sheet *self) {
    for (size_t i = 0; i < cell_count(self->cells); i++)
        self->width = (int)larger((size_t)self->width, strlen(entry_text(self, i).text));
    if (is_staggered(self)) /* so that half an entry is a whole number of spaces */
        self->width += self->width % 2;
    return (self->width + 2) * (int)self->cells->cols +
           (is_staggered(self) ? self->width / 2 + 1 : 0);
}

/* Returns the columns that it took. */
static int draw_row(FILE *out, const sheet *self, size_t row) {
    const grid *cells = self->cells;
    int used = fprintf(out, "%*s", is_staggered(self) && row % 2 ? self->width / 2 + 1 : 0, "");
    size_t end = row_length(self->problem, shape_of(cells), row);
    for (size_t col = 0, i = row * cells->cols; col < end; col++, i++) {
        const char *marks = self->on_path[i]                       ? "[]"
                            : is_closed(cells, i) && !self->totals ? "()"
                            : col + 1 < end                        ? "  "
                                                                   : " ";
        used += fprintf(out, "%c%*s%s", marks[0], self->width, entry_text(self, i).text, marks + 1);
    }
    return used;
}

/* The totals go beside the cells, or below them if there is no room for that. */
static void draw_cells(FILE *out, const problem_spec *problem, const grid *cells, drawing how) {
    static const char cells_heading[] = "cells", totals_heading[] = "right table";
    enum { GAP = 4 };
    bool *on_path = allocate(cell_count(cells), sizeof *on_path);
    for (size_t i = 0; i < how.length; i++)
        on_path[how.path[i].row * cells->cols + how.path[i].col] = true;
    sheet left = {problem, cells, on_path, NULL, 0},
          right = {problem, cells, on_path, how.totals, 0};
    const int offset = (int)larger((size_t)measure(&left), strlen(cells_heading)) + GAP;
    const int table_width = how.totals ? measure(&right) : MOST_COLUMNS + 1;
    const bool is_beside = offset + table_width <= BESIDE_COLUMNS;

    if (is_beside)
        fprintf(out, "%s%-*s%s\n", how.indent, offset, cells_heading, totals_heading);
    for (size_t row = 0; row < cells->rows; row++) {
        fputs(how.indent, out);
        int used = draw_row(out, &left, row);
        if (is_beside) {
            fprintf(out, "%*s", offset - used, "");
            draw_row(out, &right, row);
        }
        fputc('\n', out);
    }
    for (size_t row = 0; !is_beside && table_width <= MOST_COLUMNS && row < cells->rows; row++) {
        if (row == 0)
            fprintf(out, "%s%s\n", how.indent, totals_heading);
        fputs(how.indent, out);
        draw_row(out, &right, row);
        fputc('\n', out);
    }
    free(on_path);
}

void draw_path(FILE *out, const problem_spec *problem, const grid *cells, drawing how) {
    if (how.length == 0 || !is_drawable(problem, cells))
        return;
    grid computed = computed_cells(cells);
    if (is_drawable(problem, &computed))
        draw_cells(out, problem, &computed, how);
    grid_free(&computed);
}

void draw_grid(FILE *out, const problem_spec *problem, const grid *cells, drawing how) {
    if (!is_pair(cells)) {
        draw_cells(out, problem, cells, how);
        return;
    }
    draw_series(out, how.indent, cells, SERIES_X);
    draw_series(out, how.indent, cells, SERIES_Y);
    draw_path(out, problem, cells, how);
}

/* Shrinking leaves most cells equal, and the few others are then what sets off the fault. */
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

void show_grid(FILE *out, const task_domain *domain, const grid *cells, drawing how) {
    if (is_pair(cells) || is_drawable(&domain->problem, cells)) {
        draw_grid(out, &domain->problem, cells, how);
        return;
    }
    fprintf(out, "%stoo large to draw: ", how.indent);
    describe_cells(out, domain, cells);
    fputc('\n', out);
}

void print_heading(FILE *out, const task_domain *domain, const grid *cells) {
    fprintf(out, "%zux%zu %s", cells->rows, cells->cols,
            is_pair(cells) ? "pair" : grid_noun(&domain->problem));
    if (cells->frames.dims > 1)
        fprintf(out, ", %zu dims", cells->frames.dims);
    if (domain->varies_metric)
        fprintf(out, ", %s", metric_names[cells->frames.metric]);
    if (cells->band.is_set)
        fprintf(out, ", band %u", cells->band.radius);
}
