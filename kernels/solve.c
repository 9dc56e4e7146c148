/* The entry points of `rolling` and of the sweeps. They solve a task on its plane if they can.
 * Rules that have no plane, and real cells that spoil a total, go to the general kernel. */
#include "solve.h"
#include "any_rules/general.h"
#include "baselines/scalar.h"
#include "basics/problems.h"

#include <stdlib.h>

/* Returns a copy of the task. If its custom rules are those of a named problem, with or without a
 * band, the copy names that problem. */
static gridpath_task recognised(const gridpath_task *task, const gridpath_rules *rules) {
    gridpath_task named = *task;
    if (task->problem == GRIDPATH_CUSTOM)
        named.problem = gridpath_problem_under_band(rules);
    if (is_named(named.problem) && !has_valid_goal(&named))
        named.problem = GRIDPATH_CUSTOM;
    return named;
}

/* The most cells that a path can have. The task must be valid, name a problem, and have a path. */
static size_t named_capacity(const gridpath_task *task) {
    if (!has_sweep(task))
        return gridpath_longest_path(task, gridpath_problem_rules(task->problem));
    grid_plane plane = gridpath_plane_of(task);
    return plane.kind == FRONT ? plane.lines : plane.lines + plane.width - 1;
}

size_t gridpath_path_capacity(const gridpath_task *task) {
    const gridpath_rules *rules = NULL;
    return gridpath_validate_rules(task, &rules, task) == GRIDPATH_OK ? named_capacity(task) : 0;
}

size_t gridpath_solve_capacity(const gridpath_task *task, const gridpath_rules *rules) {
    if (gridpath_validate_rules(task, &rules, task) != GRIDPATH_OK)
        return 0;
    gridpath_task named = with_cell_type(task);
    named = recognised(&named, rules);
    return is_named(named.problem) && shape_has_path(&named) ? named_capacity(&named)
                                                             : gridpath_longest_path(task, rules);
}

gridpath_status gridpath_sweep_banded(const sweep_set *set, const banded_plane *plane,
                                      gridpath_answer *answer, void *table) {
    gridpath_cell_type type = gridpath_lane_type(plane);
    size_t side = min_size(min_size(plane->task.rows, plane->task.cols), band_width(plane->band));
    set = set_for_wavefront(set, side * type_size(type));
    if (!plane->is_pair)
        return REAL_FOR(type, gridpath_banded)(set, plane, answer, table);

    gridpath_task task = plane->task;
    task.type = GRIDPATH_PAIR;
    ready_pair pair;
    gridpath_status status = make_ready(&pair, &task, false);
    if (status != GRIDPATH_OK)
        return status;
    banded_plane computed = *plane;
    computed.pair = &pair;
    status = REAL_FOR(type, gridpath_banded)(set, &computed, answer, table);
    free(pair.allocated);
    return status;
}

/* Solves a task that has no plane, or whose plane was spoiled. Ties follow a named problem's order
 * of moves, even if the caller listed the same moves in another order. */
static gridpath_status solve_off_plane(const sweep_set *set, const gridpath_task *task,
                                       const gridpath_rules *rules, gridpath_answer *answer) {
    gridpath_rules ordered =
        *(is_named(task->problem) ? gridpath_problem_rules(task->problem) : rules);
    ordered.has_band = rules->has_band;
    ordered.band = rules->band;
    banded_plane plane;
    gridpath_status status = set && gridpath_banded_plane(&plane, task, &ordered, answer->path)
                                 ? gridpath_sweep_banded(set, &plane, answer, NULL)
                                 : SPOILED;
    return status == SPOILED ? gridpath_general_solve(task, &ordered, answer) : status;
}

/* Solves a valid task that names a problem, and has no band. A plane's paths know only the ties of
 * the problems that do not list their own. */
ALWAYS_INLINE gridpath_status solve_named(plane_fn *on_plane, const sweep_set *set,
                                          const gridpath_task *task, gridpath_answer *answer) {
    const gridpath_rules *rules = &gridpath_named_problems[task->problem].rules;
    bool has_plane = has_sweep(task) && !(answer->path && rules->listed_ties);
    gridpath_status status = has_plane ? on_plane(set, task, answer) : SPOILED;
    return status == SPOILED ? solve_off_plane(has_plane ? NULL : set, task, rules, answer)
                             : status;
}

static gridpath_status solve_by(bool rolling, const sweep_set *set, const gridpath_task *task,
                                const gridpath_rules *rules, gridpath_answer *answer) {
    gridpath_status status = gridpath_validate_values(task, &rules, answer);
    if (status != GRIDPATH_OK)
        return status;
    if (answer->path && rolling)
        return GRIDPATH_UNSUPPORTED;
    if (answer->path && answer->capacity < gridpath_solve_capacity(task, rules))
        return GRIDPATH_INVALID;

    gridpath_task named = recognised(task, rules);
    if (!is_named(named.problem) || task->type == GRIDPATH_PAIR ||
        closes_any_cell(rules, task->rows, task->cols))
        return solve_off_plane(set, &named, rules, answer);
    if (!shape_has_path(&named))
        return GRIDPATH_NO_PATH;
    return solve_named(rolling ? TYPED_FOR(task->type, gridpath_rolling)
                               : TYPED_FOR(task->type, gridpath_sweep),
                       set, &named, answer);
}

gridpath_status gridpath_rolling_solve(const gridpath_task *task, const gridpath_rules *rules,
                                       gridpath_answer *answer) {
    return solve_by(true, NULL, task, rules, answer);
}

gridpath_status gridpath_sweep_solve(const sweep_set *set, const gridpath_task *task,
                                     const gridpath_rules *rules, gridpath_answer *answer) {
    return solve_by(false, set, task, rules, answer);
}

ALWAYS_INLINE gridpath_status total_by(plane_fn *on_plane, const sweep_set *set,
                                       const gridpath_task *task, int64_t *total) {
    gridpath_answer answer = {0};
    gridpath_status status = gridpath_validate_short_call(task, total);
    if (status == GRIDPATH_OK)
        status = solve_named(on_plane, set, task, &answer);
    if (status == GRIDPATH_OK)
        *total = answer.total;
    return status;
}

gridpath_status gridpath_rolling_best(const gridpath_task *task, int64_t *total) {
    return total_by(gridpath_rolling_whole, NULL, task, total);
}

gridpath_status gridpath_sweep_best(const sweep_set *set, const gridpath_task *task,
                                    int64_t *total) {
    return total_by(gridpath_sweep_whole, set, task, total);
}

gridpath_status gridpath_sweep_path(const sweep_set *set, const gridpath_task *task, int64_t *total,
                                    gridpath_position *path, size_t capacity, size_t *length) {
    gridpath_status status = gridpath_validate_short_call(task, total);
    if (status != GRIDPATH_OK)
        return status;
    if (!path || !length || capacity < named_capacity(task))
        return GRIDPATH_INVALID;
    gridpath_answer answer = {.path = path, .capacity = capacity};
    status = solve_named(gridpath_sweep_whole, set, task, &answer);
    if (status == GRIDPATH_OK) {
        *total = answer.total;
        *length = answer.length;
    }
    return status;
}
