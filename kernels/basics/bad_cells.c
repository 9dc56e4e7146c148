/* Checks for bad cells: NaNs, and infinities that would win (+inf when maximising, -inf when
 * minimising). A task is invalid if a path can use one. A quick scan looks for bad cells, and only
 * if it finds any does a slower pass check the paths. */
#include "inlining.h"
#include "recurrence.h"

#include <stdlib.h>

ALWAYS_INLINE bool is_bad(gridpath_cell_type type, const gridpath_task *task, size_t index) {
    float sign = task->goal == GRIDPATH_MIN ? -1 : 1;
    if (type == GRIDPATH_F32)
        return !(sign * ((const float *)task->cells)[index] < INFINITY);
    return !((double)sign * ((const double *)task->cells)[index] < (double)INFINITY);
}

ALWAYS_INLINE bool has_bad_cell(gridpath_cell_type type, const recurrence *problem) {
    const gridpath_task *task = &problem->task;
    band_limits band = problem->transposed ? (band_limits){-problem->band.high, -problem->band.low}
                                           : problem->band;
    int found = 0;
    for (size_t row = 0; !found && row < task->rows; row++)
        for (size_t col = first_open(band, row), end = open_end(band, row, task->cols); col < end;
             col++)
            found |= is_bad(type, task, row * task_stride(task) + col) ? -1 : 0;
    return found;
}

/* The kinds of path that can reach a cell. A cell takes the greatest value among its predecessors,
 * so it is THROUGH_A_BAD_CELL if even one path to it uses a bad cell. */
enum { NOT_AT_ALL, CLEANLY, THROUGH_A_BAD_CELL };

static gridpath_status check_paths(const recurrence *problem) {
    size_t width = problem->width, kept = (size_t)problem->most_onward + 1;
    uint8_t *ways = calloc(kept, width); /* how each cell of the last `kept` lines can be reached */
    if (!ways)
        return GRIDPATH_NO_MEMORY;
    bool invalid = false;
    for (line_position cell = {0, 0}; !invalid && cell.line < problem->lines; cell.line++) {
        invalid = is_interrupted(cell.line, 1, problem->line_work);
        fetch_line(problem, cell.line);
        for (cell.at = first_open(problem->band, cell.line);
             cell.at < open_end(problem->band, cell.line, width); cell.at++) {
            const source_list *sources = sources_of(problem, cell);
            int way = cell.at < start_count(problem, cell.line) ? CLEANLY : NOT_AT_ALL;
            for (size_t i = 0; i < sources->count; i++) {
                line_position from = source_cell(cell, sources->items[i]);
                if (is_inside(problem, from))
                    way = max32(way, ways[from.line % kept * width + from.at]);
            }
            if (way == CLEANLY &&
                is_bad(problem->task.type, &problem->task, cell_index(problem, cell)))
                way = THROUGH_A_BAD_CELL;
            ways[cell.line % kept * width + cell.at] = (uint8_t)way;
            invalid |=
                way == THROUGH_A_BAD_CELL && cell.at >= width - end_count(problem, cell.line);
        }
    }
    free(ways);
    return invalid ? GRIDPATH_INVALID : GRIDPATH_OK;
}

gridpath_status gridpath_check_cells(const recurrence *problem) {
    const gridpath_task *task = &problem->task;
    /* With two series, a cell can be bad only if a distance overflows to +inf while maximising. */
    bool suspect = problem->pair
                       ? task->goal == GRIDPATH_MAX
                       : (task->type == GRIDPATH_F32 && has_bad_cell(GRIDPATH_F32, problem)) ||
                             (task->type == GRIDPATH_F64 && has_bad_cell(GRIDPATH_F64, problem));
    return suspect ? check_paths(problem) : GRIDPATH_OK;
}
