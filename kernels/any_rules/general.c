#include "general.h"
#include "basics/inlining.h"
#include "pairs/pair.h"
#include "roll.h"

#include <stdlib.h>

/* Returns an upper bound on the number of cells in a path. A path enters each line (row, or column
 * if transposed) at most once. Every other move goes forward within a line. A path can make width -
 * 1 of those, plus one for each position that it goes backward when it changes lines. */
static size_t longest_path(const recurrence *problem) {
    if (!problem->moves_within_lines)
        return problem->lines;
    size_t gone_back = (problem->lines - 1) * (size_t)-problem->least_along;
    return min_size(problem->lines + problem->width - 1 + gone_back,
                    problem->lines * problem->width);
}

size_t gridpath_longest_path(const gridpath_task *task, const gridpath_rules *rules) {
    recurrence problem;
    gridpath_recurrence(&problem, task, rules);
    return longest_path(&problem);
}

/* Traces a best path back from its last cell, `cell`. `choices` says which predecessor each cell
 * was reached from. Writes the path from start to end, and returns its length. */
static size_t retrace(const recurrence *problem, const uint8_t *choices, line_position cell,
                      gridpath_position *path) {
    size_t length = 0;
    for (;;) {
        INVARIANT(is_inside(problem, cell) && length < longest_path(problem));
        uint32_t line = (uint32_t)cell.line, at = (uint32_t)cell.at;
        path[length++] =
            problem->transposed ? (gridpath_position){at, line} : (gridpath_position){line, at};
        uint8_t choice = choices[choices_origin(problem, cell.line) + cell.at];
        if (choice == STARTS_HERE)
            break;
        INVARIANT(choice < sources_of(problem, cell)->count);
        cell = source_cell(cell, sources_of(problem, cell)->items[choice]);
    }
    for (size_t early = 0, late = length - 1; early < late; early++, late--) {
        gridpath_position swapped = path[early];
        path[early] = path[late];
        path[late] = swapped;
    }
    return length;
}

static roll_fn *roll_for(const recurrence *problem) {
    gridpath_cell_type type = problem->task.type;
    bool narrow = (int64_t)longest_path(problem) * greatest_magnitude(type) < ROLL_32_LIMIT;
    /* For integer cells, the TYPED_FOR macro below expands to this variable's name. */
    roll_fn *gridpath_roll_whole = narrow ? gridpath_roll_32 : gridpath_roll_64;
    return TYPED_FOR(type, gridpath_roll);
}

static gridpath_status roll_and_retrace(const recurrence *problem, gridpath_answer *answer) {
    uint8_t *choices = answer->path ? malloc(problem->lines * choices_pitch(problem)) : NULL;
    if (answer->path && !choices)
        return GRIDPATH_NO_MEMORY;

    line_position end = {0, 0};
    gridpath_status status = roll_for(problem)(problem, choices, answer, &end);
    if (status == GRIDPATH_OK && choices)
        answer->length = retrace(problem, choices, end, answer->path);
    free(choices);
    return status;
}

NEVER_INLINE gridpath_status solve_pair(recurrence copy, const gridpath_task *task,
                                        gridpath_answer *answer) {
    recurrence *problem = &copy;
    ready_pair pair;
    gridpath_status status = make_ready(&pair, task, problem->transposed);
    if (status != GRIDPATH_OK)
        return status;
    problem->pair = &pair;
    problem->compute_line = REAL_FOR(problem->task.type, gridpath_compute_line);
    problem->task.cells = pair.line;
    problem->line_step = 0;
    problem->at_step = 1;
    status = pair.may_overflow ? gridpath_check_cells(problem) : GRIDPATH_OK;
    status = status == GRIDPATH_OK ? roll_and_retrace(problem, answer) : status;
    free(pair.allocated);
    return status;
}

gridpath_status gridpath_general_solve(const gridpath_task *task, const gridpath_rules *rules,
                                       gridpath_answer *answer) {
    recurrence problem;
    gridpath_recurrence(&problem, task, rules);
    if (task->type == GRIDPATH_PAIR)
        return solve_pair(problem, task, answer);
    gridpath_status status = gridpath_check_cells(&problem);
    return status == GRIDPATH_OK ? roll_and_retrace(&problem, answer) : status;
}
