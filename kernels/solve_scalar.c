/* The entry points of `memo` and `table`. They check the task, and then call the copy of the kernel
 * for its type of total. */
#include "any_rules/general.h"
#include "baselines/scalar.h"
#include "solve.h"

#include <stdlib.h>

/* `memo` and `table` need up to 8 bytes a cell, so they decline a grid that could need over 1
 * GiB. */
#define MAX_TABULATED_CELLS ((size_t)1 << 27)

/* Neither kernel gives paths. */
static gridpath_status solve_by(bool recursively, const gridpath_task *task,
                                const gridpath_rules *rules, gridpath_answer *answer) {
    gridpath_status status = gridpath_validate_values(task, &rules, answer);
    if (status != GRIDPATH_OK)
        return status;
    if (answer->path || task->rows * task->cols > MAX_TABULATED_CELLS)
        return GRIDPATH_UNSUPPORTED;
    gridpath_task stored = *task;
    if (task->type == GRIDPATH_PAIR && (status = gridpath_store_pair(task, &stored)) != GRIDPATH_OK)
        return status;
    recurrence problem;
    gridpath_recurrence(&problem, &stored, rules);
    status = gridpath_check_cells(&problem);
    if (status == GRIDPATH_OK)
        status = (recursively ? TYPED_FOR(stored.type, gridpath_memo)
                              : TYPED_FOR(stored.type, gridpath_tabulate))(&problem, answer);
    if (task->type == GRIDPATH_PAIR)
        free((void *)stored.cells);
    return status;
}

gridpath_status gridpath_memo_solve(const gridpath_task *task, const gridpath_rules *rules,
                                    gridpath_answer *answer) {
    return solve_by(true, task, rules, answer);
}

gridpath_status gridpath_table_solve(const gridpath_task *task, const gridpath_rules *rules,
                                     gridpath_answer *answer) {
    return solve_by(false, task, rules, answer);
}

/* The short form of a kernel's `solve`, for named problems and whole cells. */
static gridpath_status total_by(gridpath_solve_fn *solve, const gridpath_task *task,
                                int64_t *total) {
    gridpath_answer answer = {0};
    gridpath_status status = gridpath_validate_short_call(task, total);
    if (status == GRIDPATH_OK)
        status = solve(task, NULL, &answer);
    if (status == GRIDPATH_OK)
        *total = answer.total;
    return status;
}

gridpath_status gridpath_memo_best(const gridpath_task *task, int64_t *total) {
    return total_by(gridpath_memo_solve, task, total);
}

gridpath_status gridpath_table_best(const gridpath_task *task, int64_t *total) {
    return total_by(gridpath_table_solve, task, total);
}
