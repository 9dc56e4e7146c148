/* Tells which grid shapes have a path, given the problem's moves and band, and ignoring walls. Use
 * this only to choose test grids, never to check an answer: it calls the library, which may itself
 * be under test. */
#pragma once

#include "problem.h"

static inline bool within_limits(shape size) {
    return size.rows >= 1 && size.rows <= GRIDPATH_MAX_SIDE && size.cols >= 1 &&
           size.cols <= GRIDPATH_MAX_SIDE && (uint64_t)area(size) <= GRIDPATH_MAX_CELLS;
}

/* Whether a path can cross this shape. For a problem not defined by moves, the answer is true,
 * except for CTC with more labels (columns) than frames (rows). */
bool has_path(const problem_spec *problem, shape size);

/* Returns the largest shape between `least` and `size` that has a path, or `size` if none is
 * found. */
shape largest_with_path(const problem_spec *problem, shape least, shape size);

/* Returns the reason why a grid of this shape has no path, as a phrase to append to an error
 * message, such as "the moves cannot cross a 2x5 grid". */
const char *why_no_path(const problem_spec *problem, shape size);

/* Estimates the fraction of cells that lie on some path, ignoring walls. Returns 0 if unknown. */
double share_on_paths(const problem_spec *problem, shape size);

gridpath_rules without_wall(const gridpath_rules *rules);
