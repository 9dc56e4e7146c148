#include "writer.h"

#include <stdlib.h>

void write_opening(FILE *out, const problem_spec *problem, size_t cases) {
    if (problem->cases == CASES_COUNTED)
        fprintf(out, "%zu\n", cases);
}

/* Writes an integer without fprintf, which would take most of a `stress` run's time on large
 * grids. */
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

void write_values(FILE *out, const problem_spec *problem, const grid *cells) {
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
    kind_of(cells)->write(out, problem, cells);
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

void require_symbols(const char *name, const problem_spec *problem, size_t case_index,
                     const grid *cells) {
    size_t symbols = strlen(problem->symbols);
    for (size_t i = 0; problem->cells == CELLS_PACKED && i < value_count(cells); i++) {
        double cell = cell_at(cells, i);
        if (!(cell >= 0 && cell < (double)symbols && cell == floor(cell)))
            fail("%s: case %zu, row %zu, column %zu is %.15g, but the symbols \"%s\" spell only "
                 "0..%zu",
                 name, case_index + 1, i / cells->cols + 1, i % cells->cols + 1, cell,
                 problem->symbols, symbols - 1);
    }
}

void write_trial(FILE *out, const problem_spec *problem, const trial *self) {
    /* Check that every cell has a symbol. A saved failing input can be replayed with a different
     * problem file, which may define fewer symbols. */
    for (size_t i = 0; i < self->count; i++)
        require_symbols("the input", problem, i, &self->items[i].cells);
    write_opening(out, problem, self->count);
    for (size_t i = 0; i < self->count; i++)
        write_case(out, problem, &self->items[i].cells);
}
