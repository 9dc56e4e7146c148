#include "writer.h"

#include <stdlib.h>

void write_opening(FILE *out, const problem_spec *problem, size_t cases) {
    if (problem->cases == CASES_COUNTED)
        fprintf(out, "%zu\n", cases);
}

/* fprintf would be most of the time of a `stress` run on large grids. */
static void put_whole(FILE *out, int32_t value) {
    char digits[10];
    size_t count = 0;
    for (int64_t rest = llabs(value); count == 0 || rest > 0; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    if (value < 0)
        putc_unlocked('-', out);
    while (count > 0)
        putc_unlocked(digits[--count], out);
}

static void write_header(FILE *out, header_kind header, shape size) {
    if (header == HEADER_ROWS)
        fprintf(out, "%zu\n", size.rows);
    else if (header == HEADER_ROWS_COLS)
        fprintf(out, "%zu %zu\n", size.rows, size.cols);
    else if (header == HEADER_COLS_ROWS)
        fprintf(out, "%zu %zu\n", size.cols, size.rows);
}

static void write_values(FILE *out, const problem_spec *problem, const grid *cells) {
    bool packed = problem->cells == CELLS_PACKED;
    char separator = problem->has_commas ? ',' : ' ';
    for (size_t row = 0; row < cells->rows; row++) {
        for (size_t col = 0, end = row_length(problem, shape_of(cells), row); col < end; col++) {
            double cell = cell_at(cells, row * cells->cols + col);
            if (col > 0 && !packed)
                putc_unlocked(separator, out);
            if (packed)
                putc_unlocked(problem->symbols[(size_t)cell], out);
            else if (is_real(cells->type))
                fputs(cell_text(cells->type, cell).text, out);
            else
                put_whole(out, (int32_t)cell);
        }
        putc_unlocked(problem->cells == CELLS_ON_A_LINE && row + 1 < cells->rows ? separator : '\n',
                      out);
    }
}

void write_case(FILE *out, const problem_spec *problem, const grid *cells) {
    if (is_pair(cells))
        fprintf(out, "%zu %zu %zu\n", cells->rows, cells->cols, cells->frames.dims);
    else
        write_header(out, problem->header, shape_of(cells));
    const grid values = stored_values(cells);
    write_values(out, problem, &values);
}

void write_route(FILE *out, const problem_spec *problem, const gridpath_position *path,
                 size_t length) {
    for (size_t i = 1; i < length; i++) {
        move_span moves = moves_from_row(&problem->rules, path[i - 1].row);
        FOR_EACH (move, &moves) {
            gridpath_position to = after_move(path[i - 1], *move);
            if (to.row == path[i].row && to.col == path[i].col) {
                putc_unlocked(problem->route[move - moves.items], out);
                break;
            }
        }
    }
    putc_unlocked('\n', out);
}
