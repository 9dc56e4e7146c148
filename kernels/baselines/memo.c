/* The `memo` kernel: top-down recursion that memoises each cell's total. */
#include "scalar.h"
#include "totals.h"

#include <stdlib.h>

/* Marks a total that is not computed yet. It must be a value that no total can have. If it were 0,
 * a cell whose total is 0 would be computed again at every visit, in exponential time. */
#if REAL_BITS
#define UNKNOWN ((number)NAN)
#define IS_UNKNOWN(total) isnan(total)
#else
#define UNKNOWN INT64_MAX
#define IS_UNKNOWN(total) ((total) == UNKNOWN)
#endif

/* NOLINTNEXTLINE(misc-no-recursion) */
static number recall_or_compute(const recurrence *self, number *memo, line_position cell) {
    const source_list *sources = sources_of(self, cell);
    number before = starting_total(self, cell);
    for (size_t i = 0; i < sources->count; i++) {
        line_position from = source_cell(cell, sources->items[i]);
        if (!is_on_grid(self, from))
            continue;
        number known = memo[row_major_index(self, from)];
        before =
            better(self, before, IS_UNKNOWN(known) ? recall_or_compute(self, memo, from) : known);
    }
    return memo[row_major_index(self, cell)] = after_entering(self, cell, before);
}

/* Returns how many lines to compute in each stage. Recursing from the end cell would go as deep as
 * a path is long, and overflow the stack. So each stage asks for every cell of a line a little
 * further on, and its recursion stops at the previous stage's line, which is already known.
 *
 * A stage has four lines: more would fit the stack, but are slower. It has only one if a move can
 * skip a line or go several positions along one, or if paths may end on every line. */
static size_t lines_per_stage(const recurrence *self) {
    bool short_moves = self->most_onward <= 1 && self->least_along >= -1 && self->most_along <= 1;
    return short_moves && self->end != EVERY_LINE ? 4 : 1;
}

/* Marks the cells outside the allowed band around the diagonal as unreachable, so that the
 * recursion need not test for them. */
static void mark_closed_cells(const recurrence *self, number *memo) {
    for (size_t line = 0; line < self->lines; line++) {
        for (size_t at = 0; at < min_size(first_open(self->band, line), self->width); at++)
            memo[row_major_index(self, (line_position){line, at})] = unreached(self);
        for (size_t at = open_end(self->band, line, self->width); at < self->width; at++)
            memo[row_major_index(self, (line_position){line, at})] = unreached(self);
    }
}

gridpath_status TYPED(gridpath_memo)(const recurrence *self, gridpath_answer *answer) {
    size_t cells = self->lines * self->width, stage = lines_per_stage(self);
    number *memo = malloc(cells * sizeof *memo);
    if (!memo)
        return GRIDPATH_NO_MEMORY;
    for (size_t i = 0; i < cells; i++)
        memo[i] = UNKNOWN;
    mark_closed_cells(self, memo);

    for (size_t line = (self->lines - 1) % stage; line < self->lines; line += stage) {
        size_t end = open_end(self->band, line, self->width);
        for (size_t at = first_open(self->band, line); at < end; at++)
            recall_or_compute(self, memo, (line_position){line, at});
    }

    gridpath_status status = best_ending(self, memo, answer);
    free(memo);
    return status;
}
