/* Helpers for the `memo` and `table` kernels. Both keep a total for every cell, in row-major
 * order. */
#pragma once

#include "basics/number.h"
#include "basics/recurrence.h"

static inline size_t row_major_index(const recurrence *self, line_position cell) {
    return self->transposed ? cell.at * self->lines + cell.line : cell.line * self->width + cell.at;
}

/* Returns the total of an unreachable cell: GRIDPATH_UNREACHABLE for integers. For floats it is
 * -inf when maximising, and +inf when minimising. */
static inline number unreached(const recurrence *self) {
    return REAL && self->task.goal == GRIDPATH_MIN ? (number) - (double)NO_TOTAL : NO_TOTAL;
}

/* Returns 0 if a path may start at `cell`, and otherwise the total that means "unreachable". */
static inline number starting_total(const recurrence *self, line_position cell) {
    return cell.at < start_count(self, cell.line) ? 0 : unreached(self);
}

/* Returns the better of two totals. An unreachable total always loses. GRIDPATH_UNREACHABLE is
 * INT64_MIN, which loses a maximum as it is. For a minimum, 1 is subtracted from both sides, which
 * wraps it to INT64_MAX and keeps the order of all other totals. */
static inline number better(const recurrence *self, number a, number b) {
    if (self->task.goal == GRIDPATH_MAX)
        return larger(a, b);
    return (REAL ? a < b : (int64_t)((uint64_t)a - 1) < (int64_t)((uint64_t)b - 1)) ? a : b;
}

/* Returns `before` plus the cell's value, or the unreachable total if the cell is blocked or
 * `before` is unreachable. If paths must stay near the diagonal, the caller has checked that. */
static inline number after_entering(const recurrence *self, line_position cell, number before) {
    size_t index = cell_index(self, cell);
#if REAL_BITS
    number value = ((const number *)self->task.cells)[index];
    bool is_wall = !isfinite(value) || (self->has_wall && (double)value == self->wall);
#else
    number value = whole_value(self->task.type, self->task.cells, index);
    bool is_wall = self->has_wall && value == self->wall;
#endif
    return is_wall || before == unreached(self) ? unreached(self) : before + value;
}

/* Stores in `answer` the best total among the cells where a path may end. `totals` must be filled
 * in for all of those cells. */
static inline gridpath_status best_ending(const recurrence *self, const number *totals,
                                          gridpath_answer *answer) {
    number best = unreached(self);
    for (size_t line = 0; line < self->lines; line++)
        for (size_t at = self->width - end_count(self, line); at < self->width; at++)
            /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the caller has filled them */
            best = better(self, best, totals[row_major_index(self, (line_position){line, at})]);
    if (best == unreached(self))
        return GRIDPATH_NO_PATH;
    if (REAL && isinf((double)best))
        return GRIDPATH_INVALID;
    give_total(answer, best);
    return GRIDPATH_OK;
}
