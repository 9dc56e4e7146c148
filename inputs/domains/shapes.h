/* Which shapes of grid the moves can cross, within the problem's band and if walls are ignored.
 * This is for choosing test grids, and never for judging an answer: it asks the library, which may
 * be under test. */
#pragma once

#include "problem.h"

static inline bool within_limits(shape size) {
    return size.rows >= 1 && size.rows <= GRIDPATH_MAX_SIDE && size.cols >= 1 &&
           size.cols <= GRIDPATH_MAX_SIDE && (uint64_t)area(size) <= GRIDPATH_MAX_CELLS;
}

/* True for a problem that has no rules. */
bool has_path(const problem_spec *problem, shape size);

/* The largest shape with a path that is within `size` and at least `least`, or else `size`. */
shape largest_with_path(const problem_spec *problem, shape least, shape size);

/* Why a grid of this shape has no path, as the end of a sentence. */
const char *why_no_path(const problem_spec *problem, shape size);

/* About the share of the cells that lie on some path, walls aside; 0 if that is unknown. */
double share_on_paths(const problem_spec *problem, shape size);

gridpath_rules without_wall(const gridpath_rules *rules);
