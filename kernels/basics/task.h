/* What every kernel asks of a task: whether it is valid, and where its rows lie. */
#pragma once

#include "arithmetic.h"
#include "cell_types.h"
#include "invariant.h"

#include <stdbool.h>

/* Checks a call that takes no rules, which is limited to named problems and whole cells. `output`
 * must not be NULL. Returns GRIDPATH_NO_PATH if the problem has no path in a grid of this shape. */
gridpath_status gridpath_validate(const gridpath_task *task, const void *output);

/* Checks a call that takes rules. On success, `*rules` points to the rules to follow: the caller's
 * for GRIDPATH_CUSTOM or if they have a band, and otherwise those of the named problem. */
gridpath_status gridpath_validate_with(const gridpath_task *task, const gridpath_rules **rules,
                                       const void *output);

static inline size_t task_stride(const gridpath_task *task) {
    return task->stride ? task->stride : task->cols;
}
