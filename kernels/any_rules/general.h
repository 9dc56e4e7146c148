/* The general kernel: the fallback that solves any problem, whatever its moves, when no faster
 * kernel applies. The caller must have validated the arguments, and checked that the answer has
 * room for the longest possible path. */
#pragma once

#include <gridpath.h>

gridpath_solve_fn gridpath_general_solve;

/* Returns an upper bound on the number of cells in a path. */
size_t gridpath_longest_path(const gridpath_task *task, const gridpath_rules *rules);
