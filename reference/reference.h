/* The oracles. They work from the moves as the rules state them, and share no logic with the
 * kernels, so that one mistake cannot sit on both sides of a comparison. Tasks and rules must be
 * valid. The rules are always passed, and a task's `problem` is ignored. The total of real cells
 * goes to an answer's `real_total`, and their statuses are the ones that gridpath.h states. */
#pragma once

#include <gridpath.h>
#include <stdbool.h>

/* The textbook table. The path is optional; too little room for it is GRIDPATH_INVALID. */
gridpath_status reference_best(const gridpath_task *task, const gridpath_rules *rules,
                               gridpath_answer *answer);

/* Walks every path, in exponential time: for tiny grids. It gives the total alone. */
gridpath_status reference_best_by_enumeration(const gridpath_task *task,
                                              const gridpath_rules *rules, gridpath_answer *answer);

/* NULL if the path is legal, and then `sum` receives its total; otherwise what is wrong with it. */
const char *reference_add_path(const gridpath_task *task, const gridpath_rules *rules,
                               const gridpath_position *path, size_t length, gridpath_answer *sum);
