/* The reference solutions, which say what the right answer is. They share no logic with the
 * kernels, so that one mistake cannot appear on both sides of a comparison.
 *
 * The argument `task` holds the grid, and `rules` lists the moves that a path may make. Both must
 * be valid. The moves always come from `rules`, and task->problem is ignored. For floating-point
 * cells, the total is stored in `real_total`, and the status returned is the one that gridpath.h
 * specifies. */
#pragma once

#include <gridpath.h>
#include <stdbool.h>

/* Finds the best total by filling a table of every cell, and a best path too if answer->path is
 * set. Returns GRIDPATH_INVALID if the path does not fit answer->capacity. */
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

/* Computes the distance between every frame of the series x and every frame of the series y.
 * `stored` becomes a copy of `task` whose cells are those distances. The caller must free
 * stored->cells. Returns GRIDPATH_INVALID if a series holds a NaN or an infinity. */
gridpath_status reference_store_pair(const gridpath_task *task, gridpath_task *stored);

/* The references for the problems that gridpath_rules cannot describe. Each is declared in the same
 * way as a user's kernel, but accepts more than it declares: its `type`, `alphabet`, limits and
 * parameters are only the problem's defaults. The first three accept either integer type and any
 * symbols, and CTC accepts either float type. */
extern const gridpath_kernel levenshtein_reference, needleman_wunsch_reference,
    smith_waterman_reference, ctc_reference;
