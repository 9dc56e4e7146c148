/* The reference solutions, which say what the right answer is. They work from the moves as the
 * rules state them, and share no logic with the kernels, so that one mistake cannot appear on both
 * sides of a comparison.
 *
 * Tasks and rules must be valid. The rules are always passed, and a task's `problem` is ignored.
 * For real cells, the total goes to `real_total`, and the status is the one that gridpath.h
 * specifies. */
#pragma once

#include <gridpath.h>
#include <stdbool.h>

/* Solves a task with a table of every cell. The path is optional. If it does not fit the answer's
 * capacity, the status is GRIDPATH_INVALID. */
gridpath_status reference_best(const gridpath_task *task, const gridpath_rules *rules,
                               gridpath_answer *answer);

/* Finds the total, but no path, by walking every path. That takes exponential time, so it is only
 * for tiny grids. */
gridpath_status reference_best_by_enumeration(const gridpath_task *task,
                                              const gridpath_rules *rules, gridpath_answer *answer);

/* Checks a path. If it is legal, this stores its total in `sum` and returns NULL. Otherwise it
 * returns a description of what is wrong. */
const char *reference_add_path(const gridpath_task *task, const gridpath_rules *rules,
                               const gridpath_position *path, size_t length, gridpath_answer *sum);

/* Returns the distance between frame `row` of x and frame `col` of y, for floating-point series. */
double reference_pair_cell(const gridpath_pair *pair, size_t row, size_t col);

/* Computes all of a pair's distances, and makes `stored` the equivalent task on a stored grid. The
 * caller must free stored->cells. Returns GRIDPATH_INVALID if a series holds a NaN or an
 * infinity. */
gridpath_status reference_store_pair(const gridpath_task *task, gridpath_task *stored);

/* The references for the problems that gridpath_rules cannot describe. Each is a kernel entry like
 * a user's. The first three accept either integer type and any symbols, and CTC either float type.
 * An entry's `type`, `alphabet`, limits and parameters are just its problem's defaults. */
extern const gridpath_kernel levenshtein_reference, needleman_wunsch_reference,
    smith_waterman_reference, ctc_reference;
