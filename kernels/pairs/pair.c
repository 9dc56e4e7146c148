/* Functions on a pair of series (see pair.h) that serve both float and double values. */
#include "pair.h"
#include "basics/interrupt.h"

#include <stdlib.h>
#include <string.h>

gridpath_status gridpath_store_pair(const gridpath_task *task, gridpath_task *stored) {
    ready_pair pair;
    gridpath_status status = make_ready(&pair, task, false);
    if (status != GRIDPATH_OK)
        return status;
    size_t row_bytes = task->cols * type_size(cell_type_of(task));
    char *cells = malloc(task->rows * row_bytes);
    for (size_t row = 0; cells && row < task->rows; row++) {
        REAL_FOR(cell_type_of(task), gridpath_compute_line)(&pair, row, 0, task->cols);
        memcpy(cells + row * row_bytes, pair.line, row_bytes);
        if (is_interrupted(row, 1, (uint64_t)task->cols * pair.dims)) {
            free(cells);
            cells = NULL;
        }
    }
    free(pair.allocated);
    *stored = with_cell_type(task);
    stored->cells = cells;
    return cells ? GRIDPATH_OK : GRIDPATH_NO_MEMORY;
}

gridpath_status gridpath_validate_values(const gridpath_task *task, const gridpath_rules **rules,
                                         const void *output) {
    gridpath_status status = gridpath_validate_rules(task, rules, output);
    if (status != GRIDPATH_NO_PATH || task->type != GRIDPATH_PAIR)
        return status;
    ready_pair pair;
    if ((status = make_ready(&pair, task, false)) != GRIDPATH_OK)
        return status;
    free(pair.allocated);
    return GRIDPATH_NO_PATH;
}
