/* `memo`: the recurrence as recursion, remembering each cell's total. */
#include "scalar.h"
#include "totals.h"

#include <stdlib.h>

/* Not 0, which is a total like any other: mistaking it for "unknown" takes exponential time. */
#if REAL_BITS
#define UNKNOWN ((number)NAN)
#define IS_UNKNOWN(total) isnan(total)
#else
#define UNKNOWN INT64_MAX
#define IS_UNKNOWN(total) ((total) == UNKNOWN)
#endif

/* NOLINTNEXTLINE(misc-no-recursion) */
static number best_to(const recurrence *self, number *memo, line_position cell) {
    const source_list *sources = sources_of(self, cell);
    number before = starting_total(self, cell);
    for (size_t i = 0; i < sources->count; i++) {
        line_position from = source_cell(cell, sources->items[i]);
        if (!is_inside(self, from))
            continue;
        number known = memo[row_major_index(self, from)];
        before = better(self, before, IS_UNKNOWN(known) ? best_to(self, memo, from) : known);
    }
    return memo[row_major_index(self, cell)] = after_entering(self, cell, before);
}

/* Asking for the end alone would recurse as deep as a path is long, and overflow the stack. So
 * whole lines are asked for in stages, and the recursion stops at the last one. Longer moves could
 * jump that line, and ends on every line need every line: then a stage is a single line. Deeper
 * stages would fit the stack, but are slower. */
static size_t lines_per_stage(const recurrence *self) {
    bool short_moves = self->most_onward <= 1 && self->least_along >= -1 && self->most_along <= 1;
    return short_moves && self->end != EVERY_LINE ? 4 : 1;
}

gridpath_status TYPED(gridpath_memo)(const recurrence *self, gridpath_answer *answer) {
    size_t cells = self->lines * self->width, stage = lines_per_stage(self);
    number *memo = malloc(cells * sizeof *memo);
    if (!memo)
        return GRIDPATH_NO_MEMORY;
    for (size_t i = 0; i < cells; i++)
        memo[i] = UNKNOWN;

    for (size_t line = (self->lines - 1) % stage; line < self->lines; line += stage)
        for (size_t at = 0; at < self->width; at++)
            best_to(self, memo, (line_position){line, at});

    gridpath_status status = best_ending(self, memo, answer);
    free(memo);
    return status;
}
