/* The reference, for a task that names its problem. */
#pragma once

#include "reference.h"

static inline gridpath_status right_answer(const gridpath_task *task, int64_t *total) {
    gridpath_answer answer = {0};
    gridpath_status status = reference_best(task, gridpath_problem_rules(task->problem), &answer);
    *total = answer.total;
    return status;
}

static inline bool path_collects(const gridpath_task *task, const gridpath_position *path,
                                 size_t length, int64_t total) {
    gridpath_answer sum = {0};
    return !reference_add_path(task, gridpath_problem_rules(task->problem), path, length, &sum) &&
           sum.total == total;
}
