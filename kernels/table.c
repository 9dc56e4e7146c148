/* `table`: the same recurrence without recursion, in an order that has every source ready. */
#include "scalar.h"
#include "tabulation.h"

#include <stdlib.h>

static inline int64_t best_to(const recurrence *self, const int64_t *totals, line_position cell) {
    const source_list *sources = sources_of(self, cell);
    int64_t before = starting_total(self, cell);
    for (size_t i = 0; i < sources->count; i++) {
        line_position from = source_cell(cell, sources->items[i]);
        if (is_inside(self, from))
            before = better(self, before, totals[row_major_index(self, from)]);
    }
    return after_entering(self, cell, before);
}

static void fill(const recurrence *restrict self, int64_t *restrict totals) {
    for (line_position cell = {0, 0}; cell.line < self->lines; cell.line++)
        for (cell.at = 0; cell.at < self->width; cell.at++)
            totals[row_major_index(self, cell)] = best_to(self, totals, cell);
}

gridpath_status gridpath_solve_table(const gridpath_task *task, const gridpath_rules *rules,
                                     void *totals) {
    gridpath_status status = gridpath_validate_with(task, &rules, totals);
    if (status != GRIDPATH_OK)
        return status;
    recurrence self;
    gridpath_recurrence(&self, task, rules);
    fill(&self, totals);
    return GRIDPATH_OK;
}

gridpath_status gridpath_table(const gridpath_task *task, int64_t *totals) {
    return gridpath_solve_table(task, NULL, totals);
}

gridpath_status gridpath_table_solve(const gridpath_task *task, const gridpath_rules *rules,
                                     gridpath_answer *answer) {
    gridpath_status status = accept_tabulation(task, &rules, answer);
    if (status != GRIDPATH_OK)
        return status;
    int64_t *totals = malloc(task->rows * task->cols * sizeof *totals);
    if (!totals)
        return GRIDPATH_NO_MEMORY;
    recurrence self;
    gridpath_recurrence(&self, task, rules);
    fill(&self, totals);
    status = best_ending(&self, totals, answer);
    free(totals);
    return status;
}

gridpath_status gridpath_table_best(const gridpath_task *task, int64_t *total) {
    return total_by(gridpath_table_solve, task, total);
}
