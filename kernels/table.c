/* `table`: the same recurrence without recursion, in an order that has every source ready. */
#include "recurrence.h"
#include "scalar.h"

#include <stdlib.h>

static int64_t best_to(const gridpath_task *task, const int64_t *totals, place cell) {
    place sources[3];
    size_t count = list_sources(task, cell, sources);
    int64_t before = starting_total(task, cell);
    for (size_t i = 0; i < count; i++)
        before = better(task, before, totals[row_major_index(task, sources[i])]);
    return after_entering(task, cell, before);
}

gridpath_status gridpath_table(const gridpath_task *task, int64_t *totals) {
    gridpath_status status = gridpath_validate(task, totals);
    if (status != GRIDPATH_OK)
        return status;
    const gridpath_task own = *task; /* a store to `totals` cannot alias this copy */
    for (place cell = {0, 0}; cell.line < line_count(&own); cell.line++)
        for (cell.at = 0; cell.at < line_width(&own); cell.at++)
            totals[row_major_index(&own, cell)] = best_to(&own, totals, cell);
    return GRIDPATH_OK;
}

gridpath_status gridpath_table_best(const gridpath_task *task, int64_t *total) {
    gridpath_status status = gridpath_validate(task, total);
    if (status != GRIDPATH_OK)
        return status;
    if (task->rows * task->cols > MAX_TABULATED_CELLS)
        return GRIDPATH_UNSUPPORTED;
    int64_t *totals = malloc(task->rows * task->cols * sizeof *totals);
    if (!totals)
        return GRIDPATH_NO_MEMORY;
    gridpath_table(task, totals);
    *total = best_ending(task, totals);
    free(totals);
    return GRIDPATH_OK;
}
