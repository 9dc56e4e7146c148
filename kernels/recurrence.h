/* The five problems as one recurrence, for `memo` and `table`:
 *
 *     best(cell) = the cell's value + the best of best(source), over the cell's sources
 *
 * A line is a row, or for the gold mine a column, so that a cell's sources always come before it
 * in line order. */
#pragma once

#include "task.h"

/* `memo` and `table` take 8 bytes a cell, and decline what would need over 1 GiB. */
#define MAX_TABULATED_CELLS ((size_t)1 << 27)

typedef struct {
    size_t line, at;
} place;

static inline size_t line_count(const gridpath_task *task) {
    return task->problem == GRIDPATH_GOLDMINE ? task->cols : task->rows;
}

static inline size_t line_width(const gridpath_task *task) {
    return task->problem == GRIDPATH_GOLDMINE ? task->rows : task->cols;
}

static inline size_t row_major_index(const gridpath_task *task, place cell) {
    return task->problem == GRIDPATH_GOLDMINE ? cell.at * task->cols + cell.line
                                              : cell.line * task->cols + cell.at;
}

/* These paths run from anywhere on the first line to anywhere on the last. */
static inline bool has_free_ends(const gridpath_task *task) {
    return task->problem == GRIDPATH_GOLDMINE || task->problem == GRIDPATH_SEAM;
}

/* Lists the cells that a path can have come from. At most three. */
static inline size_t list_sources(const gridpath_task *task, place cell, place *sources) {
    bool shifted = task->problem == GRIDPATH_HONEYCOMB && cell.line % 2 == 0;
    bool from_above_left = task->problem == GRIDPATH_MAZE || has_free_ends(task) || shifted;
    size_t count = 0;
    if (cell.at > 0 && !has_free_ends(task))
        sources[count++] = (place){cell.line, cell.at - 1};
    if (cell.line == 0)
        return count;
    if (!shifted)
        sources[count++] = (place){cell.line - 1, cell.at};
    if (cell.at > 0 && from_above_left)
        sources[count++] = (place){cell.line - 1, cell.at - 1};
    if (cell.at + 1 < line_width(task) && has_free_ends(task))
        sources[count++] = (place){cell.line - 1, cell.at + 1};
    return count;
}

/* What a path has collected before `cell` if it starts there. */
static inline int64_t starting_total(const gridpath_task *task, place cell) {
    return cell.line == 0 && (cell.at == 0 || has_free_ends(task)) ? 0 : GRIDPATH_UNREACHABLE;
}

static inline int64_t better(const gridpath_task *task, int64_t a, int64_t b) {
    if (task->goal == GRIDPATH_MAX || a == GRIDPATH_UNREACHABLE || b == GRIDPATH_UNREACHABLE)
        return max64(a, b);
    return min64(a, b);
}

static inline int64_t after_entering(const gridpath_task *task, place cell, int64_t before) {
    if (before == GRIDPATH_UNREACHABLE)
        return before;
    return before + (task->problem == GRIDPATH_GOLDMINE ? task_cell(task, cell.at, cell.line)
                                                        : task_cell(task, cell.line, cell.at));
}

/* The answer, from row-major totals whose last line is complete. */
static inline int64_t best_ending(const gridpath_task *task, const int64_t *totals) {
    place end = {line_count(task) - 1, has_free_ends(task) ? 0 : line_width(task) - 1};
    int64_t best = GRIDPATH_UNREACHABLE;
    for (; end.at < line_width(task); end.at++)
        best = better(task, best, totals[row_major_index(task, end)]);
    return best;
}
