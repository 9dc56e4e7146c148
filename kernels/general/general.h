/* The general kernel, for the rules that have no sweep. Every call here must already be valid, with
 * room for any path if it asks for one. */
#pragma once

#include <gridpath.h>

gridpath_solve_fn gridpath_general_solve;

/* No path has more cells than this. */
size_t gridpath_longest_path(const gridpath_task *task, const gridpath_rules *rules);
