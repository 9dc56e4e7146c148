#include "solve.h"
#include "general/general.h"
#include "problems.h"
#include "task.h"

/* The same task, under the name that its rules have, if any. */
static gridpath_task recognised(const gridpath_task *task, const gridpath_rules *rules) {
    gridpath_task named = *task;
    if (task->problem == GRIDPATH_CUSTOM)
        named.problem = gridpath_problem_of(rules);
    return named;
}

size_t gridpath_solve_capacity(const gridpath_task *task, const gridpath_rules *rules) {
    if (gridpath_validate_with(task, &rules, task) != GRIDPATH_OK)
        return 0;
    gridpath_task named = recognised(task, rules);
    size_t capacity = gridpath_path_capacity(&named);
    return capacity ? capacity : gridpath_longest_path(task, rules);
}

gridpath_status gridpath_solve_by(gridpath_best_fn *best, gridpath_path_fn *best_path,
                                  const gridpath_task *task, const gridpath_rules *rules,
                                  gridpath_answer *answer) {
    gridpath_status status = gridpath_validate_with(task, &rules, answer);
    if (status != GRIDPATH_OK)
        return status;
    if (answer->path && !best_path)
        return GRIDPATH_UNSUPPORTED;
    if (answer->path && answer->capacity < gridpath_solve_capacity(task, rules))
        return GRIDPATH_INVALID;

    gridpath_task named = recognised(task, rules);
    if (is_named(named.problem)) /* its own order of moves settles the ties */
        rules = gridpath_problem_rules(named.problem);
    if (!has_sweep(named.problem) || is_real_type(task->type))
        return gridpath_general_solve(task, rules, answer);
    if (!answer->path)
        return best(&named, &answer->total);
    return best_path(&named, &answer->total, answer->path, answer->capacity, &answer->length);
}
