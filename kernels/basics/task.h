/* What every kernel asks of a task: whether it is valid, and where its rows lie. */
#pragma once

#include "arithmetic.h"
#include "cell_types.h"
#include "invariant.h"

#include <stdbool.h>

/* For the calls that take no rules, and so only whole cells. A named problem's shape may rule out
 * every path. */
gridpath_status gridpath_validate(const gridpath_task *task, const void *output);

/* For those that do. If it succeeds, `*rules` are the ones to follow, and not NULL. */
gridpath_status gridpath_validate_with(const gridpath_task *task, const gridpath_rules **rules,
                                       const void *output);

static inline size_t task_stride(const gridpath_task *task) {
    return task->stride ? task->stride : task->cols;
}
