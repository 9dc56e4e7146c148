/* The general kernel, which solves any rules, and so takes those that have no sweep. The caller
 * must already have checked the task, and that any path fits the answer's capacity. */
#pragma once

#include <gridpath.h>

gridpath_solve_fn gridpath_general_solve;

/* No path has more cells than this. */
size_t gridpath_longest_path(const gridpath_task *task, const gridpath_rules *rules);
