/* Checks the arguments of the library's calls. */
#include "task.h"
#include "problems.h"
#include "rules.h"

static bool side_fits(size_t side) {
    return side >= 1 && side <= GRIDPATH_MAX_SIDE;
}

static inline bool has_valid_sides(const gridpath_task *task) {
    return task && task->cells && (unsigned)task->goal <= GRIDPATH_MIN && side_fits(task->rows) &&
           side_fits(task->cols);
}

static inline bool is_valid_grid(const gridpath_task *task) {
    return has_valid_sides(task) && (unsigned)task->type < CELL_TYPE_COUNT &&
           (uint64_t)task->rows * task->cols <= GRIDPATH_MAX_CELLS &&
           task_stride(task) >= task->cols && is_addressable(task->rows, task_stride(task));
}

static bool is_valid_pair(const gridpath_task *task, const gridpath_rules *rules) {
    if (!has_valid_sides(task) || task->type != GRIDPATH_PAIR || task->stride)
        return false;
    const gridpath_pair *pair = task->cells;
    return is_real_type(pair->type) && (unsigned)pair->metric <= GRIDPATH_COSINE && pair->x &&
           pair->y && pair->dims >= 1 && pair->dims <= GRIDPATH_MAX_DIMS &&
           open_cells(rules ? rules : &(gridpath_rules){0}, task->rows, task->cols) <=
               GRIDPATH_MAX_PAIR_CELLS;
}

gridpath_status gridpath_validate_short_call(const gridpath_task *task, const void *output) {
    if (!output || !is_valid_grid(task) || !is_named(task->problem) || !has_valid_goal(task) ||
        is_real_type(task->type))
        return GRIDPATH_INVALID;
    return shape_has_path(task) ? GRIDPATH_OK : GRIDPATH_NO_PATH;
}

gridpath_status gridpath_validate_rules(const gridpath_task *task, const gridpath_rules **rules,
                                        const void *output) {
    if (!output || !(is_valid_grid(task) || is_valid_pair(task, *rules)))
        return GRIDPATH_INVALID;
    if (task->problem == GRIDPATH_CUSTOM)
        return gridpath_rules_error(*rules) ? GRIDPATH_INVALID : GRIDPATH_OK;
    if (!is_named(task->problem) || !has_valid_goal(task) ||
        (*rules &&
         (gridpath_rules_error(*rules) || gridpath_problem_under_band(*rules) != task->problem)))
        return GRIDPATH_INVALID;
    *rules = *rules && (*rules)->has_band ? *rules : gridpath_problem_rules(task->problem);
    return shape_has_path(task) ? GRIDPATH_OK : GRIDPATH_NO_PATH;
}
