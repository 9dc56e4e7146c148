/* `memo`: the recurrence as recursion, remembering each cell's total. */
#include "scalar.h"
#include "tabulation.h"

#include <stdlib.h>

/* Not 0, which is a total like any other: mistaking it for "unknown" takes exponential time. */
#define UNKNOWN INT64_MAX

/* NOLINTNEXTLINE(misc-no-recursion) */
static int64_t best_to(const recurrence *self, int64_t *memo, line_position cell) {
    const source_list *sources = sources_of(self, cell);
    int64_t before = starting_total(self, cell);
    for (size_t i = 0; i < sources->count; i++) {
        line_position from = source_cell(cell, sources->items[i]);
        if (!is_inside(self, from))
            continue;
        int64_t known = memo[row_major_index(self, from)];
        before = better(self, before, known == UNKNOWN ? best_to(self, memo, from) : known);
    }
    return memo[row_major_index(self, cell)] = after_entering(self, cell, before);
}

/* Asking for the end alone would recurse as deep as a path is long, and overflow the stack. So
 * whole lines are asked for in stages, and the recursion stops at the last one. Longer moves could
 * jump that line, and ends on every line need every line: then a stage is a single line. */
static size_t lines_per_stage(const recurrence *self) {
    bool short_moves = self->most_onward <= 1 && self->least_along >= -1 && self->most_along <= 1;
    return short_moves && self->end != EVERY_LINE ? 32 : 1;
}

gridpath_status gridpath_memo_solve(const gridpath_task *task, const gridpath_rules *rules,
                                    gridpath_answer *answer) {
    gridpath_status status = accept_tabulation(task, &rules, answer);
    if (status != GRIDPATH_OK)
        return status;
    size_t cells = task->rows * task->cols;
    int64_t *memo = malloc(cells * sizeof *memo);
    if (!memo)
        return GRIDPATH_NO_MEMORY;
    for (size_t i = 0; i < cells; i++)
        memo[i] = UNKNOWN;

    recurrence self;
    gridpath_recurrence(&self, task, rules);
    size_t stage = lines_per_stage(&self);
    for (size_t line = (self.lines - 1) % stage; line < self.lines; line += stage)
        for (size_t at = 0; at < self.width; at++)
            best_to(&self, memo, (line_position){line, at});

    status = best_ending(&self, memo, answer);
    free(memo);
    return status;
}

gridpath_status gridpath_memo_best(const gridpath_task *task, int64_t *total) {
    return total_by(gridpath_memo_solve, task, total);
}
