#include "writer.h"

#include <stdlib.h>
#include <string.h>

void write_opening(FILE *out, gridpath_problem problem, size_t cases) {
    if (file_has_cases(problem))
        fprintf(out, "%zu\n", cases);
}

/* fprintf would be most of the time of a `stress` run on large grids. */
static void put_cell(FILE *out, int32_t value, char after) {
    char digits[10];
    size_t count = 0;
    for (int64_t rest = llabs(value); count == 0 || rest > 0; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    if (value < 0)
        putc_unlocked('-', out);
    while (count > 0)
        putc_unlocked(digits[--count], out);
    putc_unlocked(after, out);
}

void write_case(FILE *out, gridpath_problem problem, const grid *cells) {
    bool swap = header_is_width_first(problem);
    fprintf(out, "%zu %zu\n", swap ? cells->cols : cells->rows, swap ? cells->rows : cells->cols);
    size_t per_line = file_has_cases(problem) ? cell_count(cells) : cells->cols;
    for (size_t first = 0; first < cell_count(cells); first += per_line)
        for (size_t i = 0; i < per_line; i++)
            put_cell(out, cell_at(cells, first + i), i + 1 < per_line ? ' ' : '\n');
}

static int digits_needed(const grid *cells) {
    value_range values = grid_values(cells);
    int low = snprintf(NULL, 0, "%d", values.low), high = snprintf(NULL, 0, "%d", values.high);
    return low > high ? low : high;
}

bool is_drawable(const grid *cells) {
    return cells->rows <= 40 && cells->cols * (size_t)(digits_needed(cells) + 2) <= 130;
}

void draw_grid(FILE *out, const char *indent, gridpath_problem problem, const grid *cells,
               const gridpath_position *path, size_t length) {
    bool *on_path = allocate(cell_count(cells), sizeof *on_path);
    for (size_t i = 0; i < length; i++)
        on_path[path[i].row * cells->cols + path[i].col] = true;

    bool staggered = problem == GRIDPATH_HONEYCOMB;
    int width = digits_needed(cells);
    width += staggered ? width % 2 : 0; /* so that half a cell is a whole number of spaces */
    for (size_t row = 0; row < cells->rows; row++) {
        fprintf(out, "%s%*s", indent, staggered && row % 2 ? width / 2 + 1 : 0, "");
        for (size_t col = 0, i = row * cells->cols; col < cells->cols; col++, i++)
            fprintf(out, "%c%*d%s", on_path[i] ? '[' : ' ', width, cell_at(cells, i),
                    on_path[i]              ? "]"
                    : col + 1 < cells->cols ? " "
                                            : "");
        fputc('\n', out);
    }
    free(on_path);
}
