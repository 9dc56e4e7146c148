/* `memo`: the recurrence as recursion, remembering each cell's total. */
#include "recurrence.h"
#include "scalar.h"

#include <stdlib.h>

/* Not 0, which is a total like any other: mistaking it for "unknown" takes exponential time. */
#define UNKNOWN INT64_MAX

/* Recursion stops at a line that is already known, so this bounds its depth. */
enum { LINES_PER_STAGE = 64 };

/* NOLINTNEXTLINE(misc-no-recursion) */
static int64_t best_to(const gridpath_task *task, int64_t *memo, place cell) {
    int64_t *known = &memo[row_major_index(task, cell)];
    if (*known != UNKNOWN)
        return *known;

    place sources[3];
    size_t count = list_sources(task, cell, sources);
    int64_t before = starting_total(task, cell);
    for (size_t i = 0; i < count; i++)
        before = better(task, before, best_to(task, memo, sources[i]));
    return *known = after_entering(task, cell, before);
}

gridpath_status gridpath_memo_best(const gridpath_task *task, int64_t *total) {
    gridpath_status status = gridpath_validate(task, total);
    if (status != GRIDPATH_OK)
        return status;
    size_t cells = task->rows * task->cols;
    if (cells > MAX_TABULATED_CELLS)
        return GRIDPATH_UNSUPPORTED;
    int64_t *memo = malloc(cells * sizeof *memo);
    if (!memo)
        return GRIDPATH_NO_MEMORY;
    for (size_t i = 0; i < cells; i++)
        memo[i] = UNKNOWN;

    /* Asking for the end alone would recurse as deep as a path is long, and overflow the stack. */
    size_t lines = line_count(task);
    for (size_t line = (lines - 1) % LINES_PER_STAGE; line < lines; line += LINES_PER_STAGE)
        for (size_t at = 0; at < line_width(task); at++)
            best_to(task, memo, (place){line, at});

    *total = best_ending(task, memo);
    free(memo);
    return GRIDPATH_OK;
}
