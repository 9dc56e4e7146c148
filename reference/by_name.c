/* The oracles, for a task that names its problem. */
#include "rules.h"

static uint32_t list_moves(const gridpath_task *task, long row, gridpath_move *moves) {
    const move_list *stated = moves_from(task, (spot){row, 0});
    for (int i = 0; i < stated->count; i++)
        moves[i] = (gridpath_move){(int8_t)stated->by[i].row, (int8_t)stated->by[i].col};
    return (uint32_t)stated->count;
}

static gridpath_rules rules_of(const gridpath_task *task) {
    gridpath_rules rules = {0};
    rules.move_count = list_moves(task, 0, rules.moves);
    rules.odd_move_count = list_moves(task, 1, rules.odd_moves);
    if (task->problem == GRIDPATH_GOLDMINE) {
        rules.start = GRIDPATH_START_LEFT;
        rules.end = GRIDPATH_END_RIGHT;
    } else if (task->problem == GRIDPATH_SEAM) {
        rules.start = GRIDPATH_START_TOP;
        rules.end = GRIDPATH_END_BOTTOM;
    }
    return rules;
}

gridpath_status reference_enumerate(const gridpath_task *task, int64_t *total) {
    gridpath_rules rules = rules_of(task);
    gridpath_answer answer = {0};
    gridpath_status status = reference_best_by_enumeration(task, &rules, &answer);
    *total = answer.total;
    return status;
}

gridpath_status reference_solve(const gridpath_task *task, int64_t *total, gridpath_position *path,
                                size_t *length) {
    gridpath_rules rules = rules_of(task);
    gridpath_answer answer = {.path = path, .capacity = task->rows + task->cols};
    gridpath_status status = reference_best(task, &rules, &answer);
    *total = answer.total;
    if (status == GRIDPATH_OK && path)
        *length = answer.length;
    return status;
}

const char *reference_path_error(const gridpath_task *task, const gridpath_position *path,
                                 size_t length, int64_t total) {
    gridpath_rules rules = rules_of(task);
    gridpath_answer sum = {0};
    const char *error = reference_add_path(task, &rules, path, length, &sum);
    return error || sum.total == total ? error : "the path's cells do not add up to the total";
}
