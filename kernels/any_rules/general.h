/* The general kernel: the fallback that solves any rules, used when no faster kernel applies. The
 * caller must have validated the task, and checked that any path fits the answer's capacity. */
#pragma once

#include <gridpath.h>

gridpath_solve_fn gridpath_general_solve;

/* Returns an upper bound on the number of cells in a path. */
size_t gridpath_longest_path(const gridpath_task *task, const gridpath_rules *rules);
