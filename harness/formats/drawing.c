/* Draws a grid and a path as text for people. */
#include "writer.h"

#include <stdlib.h>

enum { MOST_ROWS = 40, MOST_COLUMNS = 130 };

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
           cells->cols * (widest_cell(problem, cells) + 2) <= MOST_COLUMNS;
}

void draw_grid(FILE *out, const char *indent, const problem_spec *problem, const grid *cells,
               const gridpath_position *path, size_t length) {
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
