/* What no valid grid reaches: the library's refusals. */
#pragma once

#include "support/basics.h"

#include <gridpath.h>
#include <string.h>

static const uint8_t few_cells[] = {1, 2, 3, 4, 5, 6};

static const char *broken_refusal(const gridpath_builtin *kernel) {
    const size_t side = GRIDPATH_MAX_SIDE;
    const struct {
        const char *what;
        gridpath_status status;
        gridpath_task task;
    } refusals[] = {
        {"null cells", GRIDPATH_INVALID, {.rows = 1, .cols = 1}},
        {"a zero side", GRIDPATH_INVALID, {.cells = few_cells, .rows = 1}},
        {"a side past the limit",
         GRIDPATH_INVALID,
         {.cells = few_cells, .rows = 1, .cols = side + 1}},
        {"too many cells", GRIDPATH_INVALID, {.cells = few_cells, .rows = side, .cols = side}},
        {"a short stride",
         GRIDPATH_INVALID,
         {.cells = few_cells, .rows = 2, .cols = 3, .stride = 2}},
        {"a stride that wraps",
         GRIDPATH_INVALID,
         {.cells = few_cells, .rows = 2, .cols = 3, .stride = SIZE_MAX}},
        {"a honeycomb with no path",
         GRIDPATH_NO_PATH,
         {.problem = GRIDPATH_HONEYCOMB, .cells = few_cells, .rows = 3, .cols = 1}},
    };
    int64_t total = -1, totals[1];
    gridpath_position path[1];
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        const gridpath_task *task = &refusals[i].task;
        gridpath_status status = refusals[i].status;
        if (kernel->best(task, &total) != status || gridpath_table(task, totals) != status ||
            (kernel->best_path && kernel->best_path(task, &total, path, 1, &length) != status) ||
            gridpath_path_capacity(task) != 0 || total != -1)
            return format("%s must answer %s with \"%s\"", kernel->name, refusals[i].what,
                          gridpath_status_text(status));
    }
    gridpath_task valid = {.cells = few_cells, .rows = 2, .cols = 3};
    if (kernel->best_path &&
        kernel->best_path(&valid, &total, path, 1, &length) != GRIDPATH_INVALID)
        return format("%s must refuse too little room for a path", kernel->name);

    /* Those that keep a total for every cell decline the largest grids before they read any. */
    gridpath_task largest = {.cells = few_cells, .rows = side, .cols = GRIDPATH_MAX_CELLS / side};
    bool tabulates = strcmp(kernel->name, "memo") == 0 || strcmp(kernel->name, "table") == 0;
    if (tabulates && kernel->best(&largest, &total) != GRIDPATH_UNSUPPORTED)
        return format("%s must decline 2^30 cells", kernel->name);
    return NULL;
}

static const char *broken_decline(const gridpath_builtin *kernel) {
    gridpath_task valid = {.cells = few_cells, .rows = 2, .cols = 3};
    gridpath_position path[4];
    int64_t total = 0;
    size_t length = 0;
    if (kernel->best(&valid, &total) != GRIDPATH_UNSUPPORTED ||
        (kernel->best_path &&
         kernel->best_path(&valid, &total, path, COUNT_OF(path), &length) != GRIDPATH_UNSUPPORTED))
        return format("%s must decline on a CPU that cannot run it", kernel->name);
    return NULL;
}

/* NULL, or the promise that the library broke. */
static const char *broken_library_promise(void) {
    const char *broken = NULL;
    for (size_t i = 0; !broken && gridpath_builtin_at(i); i++)
        broken = gridpath_builtin_at(i)->runs_here() ? broken_refusal(gridpath_builtin_at(i))
                                                     : broken_decline(gridpath_builtin_at(i));
    if (!broken && !*gridpath_status_text(GRIDPATH_INVALID))
        broken = "every status must have a text";
    return broken;
}
