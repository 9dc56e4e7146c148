/* The calls that fill a caller's table. */
#include "any_rules/general.h"
#include "baselines/scalar.h"
#include "basics/problems.h"
#include "solve.h"

#include <stdlib.h>

/* Fills the table by a sweep if there is one for these rules, and says whether it did. */
static bool sweep_into_table(const sweep_set *set, const gridpath_task *task,
                             const gridpath_rules *rules, void *totals) {
    banded_plane plane;
    if (gridpath_banded_plane(&plane, task, rules, false))
        return gridpath_sweep_banded(set, &plane, NULL, totals) == GRIDPATH_OK;

    /* The other named problems have no sweep within a band, or on a pair. We borrow a lattice's
     * plane for them: a honeycomb is a staggered lattice, and a front needs it only for
     * `cannot_spoil`. */
    gridpath_task named = *task;
    named.problem = gridpath_problem_of(rules);
    if (!is_named(named.problem) || task->type == GRIDPATH_PAIR || !shape_has_path(&named) ||
        !gridpath_banded_plane(&plane, task, gridpath_problem_rules(GRIDPATH_LATTICE), false))
        return false;
    plane.staggered = gridpath_named_problems[named.problem].layout & STAGGERED;
    if (plane.staggered)
        return gridpath_sweep_banded(set, &plane, NULL, totals) == GRIDPATH_OK;
    if (gridpath_named_problems[named.problem].layout & FROM_ONE_SIDE)
        plane.band.high = 0; /* no path gets to the right of the diagonal */
    const real_sweeps *sweeps = &set->for_reals[task->type == GRIDPATH_F64];
    if (!is_real_type(task->type) || !sweeps->cannot_spoil(&plane))
        return false;
    grid_plane front = gridpath_plane_of(&named);
    sweeps->fill_front(&front, totals);
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): a pair that has no sweep comes back once, as a stored grid */
gridpath_status gridpath_sweep_table(const sweep_set *set, const gridpath_task *task,
                                     const gridpath_rules *rules, void *totals) {
    gridpath_status status = gridpath_validate_values(task, &rules, totals);
    if (status == GRIDPATH_OK && (uint64_t)task->rows * task->cols > GRIDPATH_MAX_CELLS)
        return GRIDPATH_INVALID;
    if (status != GRIDPATH_OK || (set && sweep_into_table(set, task, rules, totals)))
        return status;
    if (task->type == GRIDPATH_PAIR) {
        gridpath_task stored;
        if ((status = gridpath_store_pair(task, &stored)) != GRIDPATH_OK)
            return status;
        status = gridpath_sweep_table(set, &stored, rules, totals);
        free((void *)stored.cells);
        return status;
    }
    /* A call that fails must leave `totals` as it was. So real cells are first solved without a
     * table, which finds any bad cell or overflow. */
    if (is_real_type(task->type))
        status = gridpath_general_solve(task, rules, &(gridpath_answer){0});
    if (status != GRIDPATH_OK && status != GRIDPATH_NO_PATH)
        return status;
    recurrence problem;
    gridpath_recurrence(&problem, task, rules);
    TYPED_FOR(task->type, gridpath_fill_table)(&problem, totals);
    return GRIDPATH_OK;
}

gridpath_status gridpath_table(const gridpath_task *task, int64_t *totals) {
    gridpath_status status = gridpath_validate_short_call(task, totals);
    return status == GRIDPATH_OK ? gridpath_solve_table(task, NULL, totals) : status;
}
