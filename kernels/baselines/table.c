/* The `table` kernel: bottom-up dynamic programming, which fills in a total for every cell. */
#include "scalar.h"
#include "totals.h"

#include <stdlib.h>

static inline number best_to(const recurrence *self, const number *totals, line_position cell) {
    if (!is_in_band(self, cell))
        return unreached(self);
    const source_list *sources = sources_of(self, cell);
    number before = starting_total(self, cell);
    for (size_t i = 0; i < sources->count; i++) {
        line_position from = source_cell(cell, sources->items[i]);
        if (is_inside(self, from))
            before = better(self, before, totals[row_major_index(self, from)]);
    }
    return after_entering(self, cell, before);
}

/* Fills the positions [first, end) of a line. They must be inside the band, with no path starting
 * there and every predecessor on the grid. Each predecessor is then at a fixed offset. */
static void fill_interior(const recurrence *restrict self, number *restrict totals, size_t line,
                          size_t first, size_t end) {
    const source_list *sources = sources_of(self, (line_position){line, first});
    ptrdiff_t line_step = self->transposed ? 1 : (ptrdiff_t)self->width;
    ptrdiff_t at_step = self->transposed ? (ptrdiff_t)self->lines : 1, back[2 * GRIDPATH_MAX_MOVES];
    for (size_t i = 0; i < sources->count; i++)
        back[i] = sources->items[i].onward * line_step + sources->items[i].along * at_step;

    for (line_position cell = {line, first}; cell.at < end; cell.at++) {
        number *entry = &totals[row_major_index(self, cell)], before = unreached(self);
        for (size_t i = 0; i < sources->count; i++)
            before = better(self, before, entry[-back[i]]);
        *entry = after_entering(self, cell, before);
    }
}

void TYPED(gridpath_fill_table)(const recurrence *restrict self, void *restrict table) {
    number *totals = table;
    for (line_position cell = {0, 0}; cell.line < self->lines; cell.line++) {
        if (is_interrupted(cell.line, 1, self->line_work))
            return;
        size_t first =
            (size_t)max64(max32(self->most_along, 1), (int64_t)first_open(self->band, cell.line));
        size_t end = open_end(self->band, cell.line, self->width - (size_t)-self->least_along);
        bool has_interior = first < end && !(self->transposed && self->rows_differ) &&
                            cell.line >= (size_t)max32(self->most_onward, 1);
        for (cell.at = 0; cell.at < self->width;)
            if (has_interior && cell.at == first) {
                fill_interior(self, totals, cell.line, first, end);
                cell.at = end;
            } else {
                totals[row_major_index(self, cell)] = best_to(self, totals, cell);
                cell.at++;
            }
    }
}

gridpath_status TYPED(gridpath_tabulate)(const recurrence *self, gridpath_answer *answer) {
    number *totals = malloc(self->lines * self->width * sizeof *totals);
    if (!totals)
        return GRIDPATH_NO_MEMORY;
    TYPED(gridpath_fill_table)(self, totals);
    gridpath_status status = best_ending(self, totals, answer);
    free(totals);
    return status;
}
