#include "drawing.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ROWS = 40, MOST_COLUMNS = 130, BESIDE_COLUMNS = 96 };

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
           (kind_of(cells)->stores_cells
                ? cells->cols * (widest_cell(problem, cells) + 2) <= MOST_COLUMNS
                : value_count(cells) <= MOST_DRAWN_VALUES);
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

/* One table to draw: either a grid's cells, or the best total to each cell. */
typedef struct {
    const problem_spec *problem;
    const grid *cells;
    const bool *on_path;
    const void *totals; /* the totals to draw, or NULL to draw the cells */
    int width;          /* characters per entry */
} sheet;

static number_text entry_text(const sheet *self, size_t index) {
    return self->totals ? best_total_text(self->cells->type, self->totals, index)
                        : drawn_cell(self->problem, self->cells, index);
}

static bool is_staggered(const sheet *self) {
    return self->problem->id == GRIDPATH_HONEYCOMB;
}

/* Sets `self->width` to fit the widest entry, and returns the width of the widest row. */
static int measure(sheet *self) {
    for (size_t i = 0; i < cell_count(self->cells); i++)
        self->width = (int)larger((size_t)self->width, strlen(entry_text(self, i).text));
    /* Odd rows are indented by half an entry, so make the width even. */
    if (is_staggered(self))
        self->width += self->width % 2;
    return (self->width + 2) * (int)self->cells->cols +
           (is_staggered(self) ? self->width / 2 + 1 : 0);
}

/* Prints one row, and returns the number of characters printed. */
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

/* Draws the cells, and then any table of best totals: beside them if there is room, and otherwise
 * below. A table wider than MOST_COLUMNS is left out. */
void draw_cells(FILE *out, const problem_spec *problem, const grid *cells, drawing how) {
    static const char cells_heading[] = "cells", totals_heading[] = "right table";
    enum { GAP = 4 };
    bool *on_path = allocate(cell_count(cells), sizeof *on_path);
    for (size_t i = 0; i < how.length; i++)
        if (how.path[i].row < cells->rows && how.path[i].col < cells->cols)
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

void list_given_path(FILE *out, drawing how, int first) {
    int column = fprintf(out, "  its path, as (row,column) from %d:", first);
    for (size_t i = 0; i < how.given_known; i++) {
        if (column > 70)
            column = fprintf(out, "\n   ");
        column += fprintf(out, " (%lld,%lld)", (long long)(int32_t)how.given[i].row + first,
                          (long long)(int32_t)how.given[i].col + first);
    }
    if (how.given_length > how.given_known)
        fprintf(out, " and %zu more", how.given_length - how.given_known);
    fputc('\n', out);
}

void draw_given_path(FILE *out, const problem_spec *problem, const grid *cells, drawing how) {
    if (how.given_length == 0)
        return;
    list_given_path(out, how, 1);
    if (how.given_known == how.given_length)
        draw_path(out, problem, cells,
                  (drawing){how.indent, how.given, .length = how.given_length});
}

void print_heading(FILE *out, const task_domain *domain, const grid *cells) {
    fprintf(out, "%zux%zu %s", cells->rows, cells->cols, kind_of(cells)->heading(domain, cells));
    if (cells->band.is_set)
        fprintf(out, ", band %u", cells->band.radius);
    for (const param *each = domain->params.items;
         each < domain->params.items + domain->params.count; each++) {
        const double value = param_value(each, &cells->params);
        if (each->role != PARAM_OF_REFERENCE)
            fprintf(out, ", %s=%s%s", each->name,
                    cell_text(each->is_whole ? GRIDPATH_I32 : GRIDPATH_F64, value).text,
                    each->role == PARAM_KNOB ? " (a knob)" : "");
    }
}
