/* The entry points of the kernels. They check their arguments, and choose_and_solve() then picks
 * the method for every total, path and table. */
#include "solve.h"
#include "any_rules/general.h"
#include "baselines/scalar.h"
#include "basics/problems.h"

#include <stdlib.h>

/* The baseline kernels `memo` and `table` need up to 8 bytes a cell. They decline grids with more
 * cells than this, which could need over 1 GiB. */
#define MAX_TABULATED_CELLS ((size_t)1 << 27)

/* Returns a copy of the task. If custom `rules` match a built-in problem such as maze, the copy's
 * `problem` is set to that problem. A band (a limit on a path's distance from the diagonal) does
 * not prevent a match. */
static gridpath_task recognised(const gridpath_task *task, const gridpath_rules *rules) {
    gridpath_task named = *task;
    if (task->problem == GRIDPATH_CUSTOM)
        named.problem = gridpath_problem_under_band(rules);
    if (is_named(named.problem) && !has_valid_goal(&named))
        named.problem = GRIDPATH_CUSTOM;
    return named;
}

/* Returns the most cells that a path can have. The task must be valid, name a problem, and have a
 * path. */
static size_t named_capacity(const gridpath_task *task) {
    if (!has_sweep(task))
        return gridpath_longest_path(task, gridpath_problem_rules(task->problem));
    grid_plane plane = gridpath_plane_of(task);
    return plane.kind == FRONT ? plane.lines : plane.lines + plane.width - 1;
}

size_t gridpath_path_capacity(const gridpath_task *task) {
    return gridpath_solve_capacity(task, NULL);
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

/* Fills the table of best totals with SIMD, for the honeycomb or a front. A front is a problem such
 * as seam, whose every move goes to the next line. Returns SPOILED if the caller must use scalar
 * code.
 *
 * `plane` is always built from the rules of the problem `lattice`. That suits the honeycomb, which
 * is a lattice with shifted rows. A front needs `plane` only as the argument of `cannot_spoil`, the
 * test for NaNs and overflow. */
static gridpath_status sweep_named_table(const sweep_set *set, const gridpath_task *task,
                                         void *table) {
    banded_plane plane;
    if (!gridpath_banded_plane(&plane, task, gridpath_problem_rules(GRIDPATH_LATTICE), false))
        return SPOILED;
    plane.staggered = gridpath_named_problems[task->problem].layout & STAGGERED;
    if (plane.staggered)
        return gridpath_sweep_banded(set, &plane, NULL, table);
    if (gridpath_named_problems[task->problem].layout & FROM_ONE_SIDE)
        plane.band.high = 0; /* no path gets to the right of the diagonal */
    const real_sweeps *sweeps = &set->for_reals[task->type == GRIDPATH_F64];
    if (!is_real_type(task->type) || !sweeps->cannot_spoil(&plane))
        return SPOILED;
    grid_plane front = gridpath_plane_of(task);
    sweeps->fill_front(&front, table);
    return GRIDPATH_OK;
}

/* Computes a total for every cell in plain C, for a grid whose cells are in memory. Stores the best
 * in `answer`, or, if that is NULL, all of them in `table`. */
static gridpath_status tabulate(strategy how, const gridpath_task *task,
                                const gridpath_rules *rules, gridpath_answer *answer, void *table) {
    recurrence problem;
    gridpath_recurrence(&problem, task, rules);
    if (answer) {
        tabulate_fn *solve = how == BY_MEMO ? TYPED_FOR(task->type, gridpath_memo)
                                            : TYPED_FOR(task->type, gridpath_tabulate);
        gridpath_status status = gridpath_check_cells(&problem);
        return status == GRIDPATH_OK ? solve(&problem, answer) : status;
    }
    /* A call that fails must leave the table as it was. So a floating-point grid is first solved
     * without a table, which finds any bad cell or overflow. */
    gridpath_status status = is_real_type(task->type)
                                 ? gridpath_general_solve(task, rules, &(gridpath_answer){0})
                                 : GRIDPATH_OK;
    if (status != GRIDPATH_OK && status != GRIDPATH_NO_PATH)
        return status;
    TYPED_FOR(task->type, gridpath_fill_table)(&problem, table);
    return GRIDPATH_OK;
}

static gridpath_status solve_as_stored(strategy how, const sweep_set *set,
                                       const gridpath_task *task, const gridpath_rules *rules,
                                       gridpath_answer *answer, void *table);

/* Finds the answer, or fills `table` if `answer` is NULL, by the fastest method that supports the
 * task. If a fast kernel meets a NaN or an overflow, the scalar code at the end takes over.
 *
 * The task must be valid. A built-in problem has two more requirements. `rules` must list its moves
 * in the same order as basics/problems.c. And shape_has_path() must be true, unless the input is
 * two series or only a table is wanted. */
/* NOLINTNEXTLINE(misc-no-recursion): a pair can come back once, as a stored grid */
ALWAYS_INLINE gridpath_status choose_and_solve(strategy how, const sweep_set *set,
                                               const gridpath_task *task,
                                               const gridpath_rules *rules, gridpath_answer *answer,
                                               void *table) {
    bool is_pair = task->type == GRIDPATH_PAIR, with_path = answer && answer->path;
    bool tabulates = how == BY_MEMO || how == BY_TABLE;
    bool has_plane = !tabulates && !is_pair && is_named(task->problem) &&
                     !closes_any_cell(rules, task->rows, task->cols);

    gridpath_status status = SPOILED;
    banded_plane banded;
    /* `listed_ties` asks for ties to be broken in the order in which the moves are listed. The
     * kernels in this first branch cannot do that, so they are skipped if it is set and a path is
     * wanted. */
    if (answer && has_plane && has_sweep(task) && !(with_path && rules->listed_ties)) {
        grid_plane plane = gridpath_plane_of(task);
        status = how == BY_ROLLING ? TYPED_FOR(task->type, gridpath_rolling)(&plane, answer)
                                   : TYPED_FOR(task->type, gridpath_sweep)(set, &plane, answer);
    } else if (set && gridpath_banded_plane(&banded, task, rules, with_path)) {
        status = gridpath_sweep_banded(set, &banded, answer, table);
    } else if (set && !answer && has_plane && shape_has_path(task)) {
        status = sweep_named_table(set, task, table);
    }
    if (status != SPOILED)
        return status;
    if (tabulates && task->rows * task->cols > MAX_TABULATED_CELLS)
        return GRIDPATH_UNSUPPORTED;
    if (answer && !tabulates)
        return gridpath_general_solve(task, rules, answer);
    return is_pair ? solve_as_stored(how, set, task, rules, answer, table)
                   : tabulate(how, task, rules, answer, table);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static gridpath_status solve_as_stored(strategy how, const sweep_set *set,
                                       const gridpath_task *task, const gridpath_rules *rules,
                                       gridpath_answer *answer, void *table) {
    gridpath_task stored = {0};
    gridpath_status status = gridpath_store_pair(task, &stored);
    if (status == GRIDPATH_OK)
        status = choose_and_solve(how, set, &stored, rules, answer, table);
    free((void *)stored.cells);
    return status;
}

gridpath_status gridpath_solve_by(strategy how, const sweep_set *set, const gridpath_task *task,
                                  const gridpath_rules *rules, gridpath_answer *answer) {
    gridpath_status status = gridpath_validate_values(task, &rules, answer);
    if (status != GRIDPATH_OK)
        return status;
    if (answer->path && how != BY_SWEEPS)
        return GRIDPATH_UNSUPPORTED;
    if (answer->path && answer->capacity < gridpath_solve_capacity(task, rules))
        return GRIDPATH_INVALID;

    gridpath_task named = recognised(task, rules);
    if (is_named(named.problem) && task->type != GRIDPATH_PAIR && !shape_has_path(&named))
        return GRIDPATH_NO_PATH;
    /* Ties follow a named problem's order of moves, even if the caller listed them in another. */
    gridpath_rules ordered;
    if (is_named(named.problem) && rules != &gridpath_named_problems[named.problem].rules) {
        ordered = gridpath_named_problems[named.problem].rules;
        ordered.has_band = rules->has_band;
        ordered.band = rules->band;
        rules = &ordered;
    }
    return choose_and_solve(how, set, &named, rules, answer, NULL);
}

gridpath_status gridpath_sweep_table(const sweep_set *set, const gridpath_task *task,
                                     const gridpath_rules *rules, void *totals) {
    gridpath_status status = gridpath_validate_values(task, &rules, totals);
    if (status != GRIDPATH_OK)
        return status;
    if ((uint64_t)task->rows * task->cols > GRIDPATH_MAX_CELLS)
        return GRIDPATH_INVALID;
    gridpath_task named = recognised(task, rules);
    return choose_and_solve(BY_SWEEPS, set, &named, rules, NULL, totals);
}

gridpath_status gridpath_table(const gridpath_task *task, int64_t *totals) {
    gridpath_status status = gridpath_validate_short_call(task, totals);
    return status == GRIDPATH_OK ? gridpath_solve_table(task, NULL, totals) : status;
}

gridpath_status gridpath_best_by(strategy how, const sweep_set *set, const gridpath_task *task,
                                 int64_t *total) {
    gridpath_answer answer = {0};
    gridpath_status status = gridpath_validate_short_call(task, total);
    if (status != GRIDPATH_OK)
        return status;
    /* Validation has ruled out the conditions below. Telling the compiler so lets it drop most of
     * the inlined choose_and_solve(), which matters on tiny grids. */
    const gridpath_rules *rules = &gridpath_named_problems[task->problem].rules;
    if (task->type > GRIDPATH_I32 || !is_named(task->problem) || rules->has_band)
        __builtin_unreachable();
    status = choose_and_solve(how, set, task, rules, &answer, NULL);
    if (status == GRIDPATH_OK)
        *total = answer.total;
    return status;
}

gridpath_status gridpath_sweep_path(const sweep_set *set, const gridpath_task *task, int64_t *total,
                                    gridpath_position *path, size_t capacity, size_t *length) {
    gridpath_status status = gridpath_validate_short_call(task, total);
    if (status != GRIDPATH_OK)
        return status;
    if (!path || !length || capacity < named_capacity(task))
        return GRIDPATH_INVALID;
    gridpath_answer answer = {.path = path, .capacity = capacity};
    status = choose_and_solve(BY_SWEEPS, set, task, &gridpath_named_problems[task->problem].rules,
                              &answer, NULL);
    if (status == GRIDPATH_OK) {
        *total = answer.total;
        *length = answer.length;
    }
    return status;
}
