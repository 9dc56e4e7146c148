/* Validation of a task, and accessors for its stride and cell type. */
#pragma once

#include "arithmetic.h"
#include "cell_types.h"
#include "invariant.h"

#include <stdbool.h>

/* Validates a call that has no rules argument, such as gridpath_best(). Such a call needs a named
 * problem and integer cells. `output` is its pointer for the result, which must not be NULL.
 * Returns GRIDPATH_NO_PATH if no path fits the grid's shape. */
gridpath_status gridpath_validate_short_call(const gridpath_task *task, const void *output);

/* Validates a call that has a rules argument. On success, `*rules` points to the rules to follow.
 * Those are the caller's if the problem is GRIDPATH_CUSTOM, or if they limit paths to a diagonal
 * band. Otherwise they are the named problem's own. */
gridpath_status gridpath_validate_rules(const gridpath_task *task, const gridpath_rules **rules,
                                        const void *output);

/* Whether an array could hold this many rows at this stride, with entries of any type. */
static inline bool is_addressable(size_t rows, size_t stride) {
    size_t entries = 0;
    return !__builtin_mul_overflow(rows, stride, &entries) &&
           entries <= PTRDIFF_MAX / sizeof(double);
}

static inline size_t task_stride(const gridpath_task *task) {
    return task->stride ? task->stride : task->cols;
}

/* Returns the type of the task's cells. For two series, that is the type of their values. */
static inline gridpath_cell_type cell_type_of(const gridpath_task *task) {
    return task->type == GRIDPATH_PAIR ? ((const gridpath_pair *)task->cells)->type : task->type;
}

/* Returns a copy of the task whose `type` is cell_type_of(task). For two series, `cells` still
 * points to the gridpath_pair, and the caller must handle that. */
static inline gridpath_task with_cell_type(const gridpath_task *task) {
    gridpath_task copy = *task;
    copy.type = cell_type_of(task);
    return copy;
}
