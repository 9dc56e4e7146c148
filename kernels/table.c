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

/* Fills a line's positions [first, end), where no path starts and every source is on the grid. Each
 * source is then a fixed distance back in the table. */
static void fill_interior(const recurrence *restrict self, int64_t *restrict totals, size_t line,
                          size_t first, size_t end) {
    const source_list *sources = sources_of(self, (line_position){line, first});
    ptrdiff_t line_step = self->transposed ? 1 : (ptrdiff_t)self->width;
    ptrdiff_t at_step = self->transposed ? (ptrdiff_t)self->lines : 1, back[2 * GRIDPATH_MAX_MOVES];
    for (size_t i = 0; i < sources->count; i++)
        back[i] = sources->items[i].onward * line_step + sources->items[i].along * at_step;

    for (line_position cell = {line, first}; cell.at < end; cell.at++) {
        int64_t *entry = &totals[row_major_index(self, cell)], before = GRIDPATH_UNREACHABLE;
        for (size_t i = 0; i < sources->count; i++)
            before = better(self, before, entry[-back[i]]);
        *entry = after_entering(self, cell, before);
    }
}

static void fill(const recurrence *restrict self, int64_t *restrict totals) {
    size_t first = (size_t)max32(self->most_along, 1);
    size_t end = self->width - (size_t)-self->least_along;
    bool has_interior = first < end && !(self->transposed && self->rows_differ);
    for (line_position cell = {0, 0}; cell.line < self->lines; cell.line++)
        for (cell.at = 0; cell.at < self->width;)
            if (has_interior && cell.at == first &&
                cell.line >= (size_t)max32(self->most_onward, 1)) {
                fill_interior(self, totals, cell.line, first, end);
                cell.at = end;
            } else {
                totals[row_major_index(self, cell)] = best_to(self, totals, cell);
                cell.at++;
            }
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
