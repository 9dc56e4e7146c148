/* gridpath_solve(), for any kernel that has the short forms for named problems. */
#pragma once

#include <gridpath.h>

/* Rules that have a sweep go to `best` or to `best_path`, which may be NULL, and the rest to the
 * general kernel. */
gridpath_status gridpath_solve_by(gridpath_best_fn *best, gridpath_path_fn *best_path,
                                  const gridpath_task *task, const gridpath_rules *rules,
                                  gridpath_answer *answer);
