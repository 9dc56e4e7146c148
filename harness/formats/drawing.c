/* Draws a grid and a path as text for people. */
#include "writer.h"

#include <stdlib.h>

enum { MOST_ROWS = 40, MOST_COLUMNS = 130, MOST_VALUES = 300, SERIES_COLUMNS = 90 };

static number_text drawn_cell(const problem_spec *problem, const grid *cells, size_t index) {
    double cell = cell_at(cells, index);
    if (problem->cells == CELLS_PACKED && !is_real(cells->type) && cell >= 0 &&
        cell < (double)strlen(problem->symbols))
        return (number_text){{problem->symbols[(size_t)cell]}};
    if (problem->rules.has_wall && cell == problem->rules.wall)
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

static void draw_cells(FILE *out, const char *indent, const problem_spec *problem,
                       const grid *cells, const gridpath_position *path, size_t length) {
    bool *on_path = allocate(cell_count(cells), sizeof *on_path);
    for (size_t i = 0; i < length; i++)
        on_path[path[i].row * cells->cols + path[i].col] = true;

    bool staggered = problem->id == GRIDPATH_HONEYCOMB;
    int width = (int)widest_cell(problem, cells);
    width += staggered ? width % 2 : 0; /* so that half a cell is a whole number of spaces */
    for (size_t row = 0; row < cells->rows; row++) {
        fprintf(out, "%s%*s", indent, staggered && row % 2 ? width / 2 + 1 : 0, "");
        size_t end = row_length(problem, shape_of(cells), row);
        for (size_t col = 0, i = row * cells->cols; col < end; col++, i++) {
            const char *marks = on_path[i]            ? "[]"
                                : is_closed(cells, i) ? "()"
                                : col + 1 < end       ? "  "
                                                      : " ";
            fprintf(out, "%c%*s%s", marks[0], width, drawn_cell(problem, cells, i).text, marks + 1);
        }
        fputc('\n', out);
    }
    free(on_path);
}

void draw_grid(FILE *out, const char *indent, const problem_spec *problem, const grid *cells,
               const gridpath_position *path, size_t length) {
    if (!is_pair(cells)) {
        draw_cells(out, indent, problem, cells, path, length);
        return;
    }
    draw_series(out, indent, cells, SERIES_X);
    draw_series(out, indent, cells, SERIES_Y);
    if (length == 0 || !is_drawable(problem, cells))
        return;
    grid computed = computed_cells(cells);
    if (is_drawable(problem, &computed))
        draw_cells(out, indent, problem, &computed, path, length);
    grid_free(&computed);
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

void show_grid(FILE *out, const char *indent, const task_domain *domain, const grid *cells,
               const gridpath_position *path, size_t length) {
    if (is_pair(cells) || is_drawable(&domain->problem, cells)) {
        draw_grid(out, indent, &domain->problem, cells, path, length);
        return;
    }
    fprintf(out, "%stoo large to draw: ", indent);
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
