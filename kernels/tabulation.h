/* What `memo` and `table` share: a total for every cell, in the grid's own order. */
#pragma once

#include "recurrence.h"

/* They take 8 bytes a cell, and decline what would need over 1 GiB. */
#define MAX_TABULATED_CELLS ((size_t)1 << 27)

/* Checks a call, and gives the rules to follow. Neither kernel gives paths. */
static inline gridpath_status accept_tabulation(const gridpath_task *task,
                                                const gridpath_rules **rules,
                                                const gridpath_answer *answer) {
    gridpath_status status = gridpath_validate_with(task, rules, answer);
    if (status == GRIDPATH_OK && (answer->path || task->rows * task->cols > MAX_TABULATED_CELLS))
        return GRIDPATH_UNSUPPORTED;
    return status;
}

/* The short form of a kernel's `solve`, for named problems. */
static inline gridpath_status total_by(gridpath_solve_fn *solve, const gridpath_task *task,
                                       int64_t *total) {
    gridpath_answer answer = {0};
    gridpath_status status = total ? solve(task, NULL, &answer) : GRIDPATH_INVALID;
    if (status == GRIDPATH_OK)
        *total = answer.total;
    return status;
}

static inline size_t row_major_index(const recurrence *self, line_position cell) {
    return self->transposed ? cell.at * self->lines + cell.line : cell.line * self->width + cell.at;
}

/* What a path has collected before `cell` if it starts there. */
static inline int64_t starting_total(const recurrence *self, line_position cell) {
    return cell.at < start_count(self, cell.line) ? 0 : GRIDPATH_UNREACHABLE;
}

/* GRIDPATH_UNREACHABLE loses under either goal: it is the least signed number, and one less than it
 * wraps to the greatest. */
static inline int64_t better(const recurrence *self, int64_t a, int64_t b) {
    if (self->task.goal == GRIDPATH_MAX)
        return max64(a, b);
    return (int64_t)((uint64_t)a - 1) < (int64_t)((uint64_t)b - 1) ? a : b;
}

static inline int64_t after_entering(const recurrence *self, line_position cell, int64_t before) {
    int64_t value = cell_value(self->task.type, self->task.cells,
                               cell.line * self->line_step + cell.at * self->at_step);
    bool closed = before == GRIDPATH_UNREACHABLE || (self->has_wall && value == self->wall);
    return closed ? GRIDPATH_UNREACHABLE : before + value;
}

/* The answer, from totals that are known for every cell where a path may end. */
static inline gridpath_status best_ending(const recurrence *self, const int64_t *totals,
                                          gridpath_answer *answer) {
    int64_t best = GRIDPATH_UNREACHABLE;
    for (size_t line = 0; line < self->lines; line++)
        for (size_t at = self->width - end_count(self, line); at < self->width; at++)
            /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the caller has filled them */
            best = better(self, best, totals[row_major_index(self, (line_position){line, at})]);
    if (best == GRIDPATH_UNREACHABLE)
        return GRIDPATH_NO_PATH;
    answer->total = best;
    return GRIDPATH_OK;
}
