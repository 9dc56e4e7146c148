/* The edits by which the shrinker makes one grid out of another. Each returns a new grid. A line is
 * a row or a column, and the domain is the set of inputs that the tested code accepts. */
#pragma once

#include "inputs/domains/domain.h"

/* The ways to remove lines from a grid: along one of its axes, or a row and a column together.
 * DIAGONAL_CROSS removes row i and column i, and OPPOSITE_CROSS row i and the i-th column from the
 * right. Removing both keeps a square grid square, and two series aligned. */
typedef enum {
    ROWS = ALONG_ROWS,
    COLUMNS = ALONG_COLUMNS,
    DIAGONAL_CROSS = GRID_AXES,
    OPPOSITE_CROSS,
    AXIS_COUNT
} axis;

/* Returns the number of lines along this axis, or 0 if the domain does not allow removing any. */
size_t extent(const task_domain *domain, const grid *cells, axis along);

/* Returns how many lines must remain along this axis: 1, or 0 for a sequence that may be empty. */
size_t least_extent(const task_domain *domain, axis along);

/* Removes `count` lines, starting at `first`. */
grid without_lines(const grid *cells, axis along, size_t first, size_t count);

/* Crops the grid to `size`, or repeats it if `size` is larger. The top left corner stays in place,
 * or with `from_end` the bottom right. */
grid cropped(const grid *cells, shape size, bool from_end);

/* Sets `count` cells from `first`, in row-major order, to `value`, which must fit the grid's
 * type. */
grid with_cells_set(const grid *cells, size_t first, size_t count, double value);

/* Makes equal cells differ: multiplies cell i by `scale` and adds `ranks[i]`, a different small
 * number for each cell. If any value would fall outside `allowed`, returns a grid whose `cells` is
 * NULL. */
grid with_ties_broken(const grid *cells, int64_t scale, const size_t *ranks, value_range allowed);

typedef LIST_OF(shape) shape_list;

/* Returns shapes of the domain with fewer cells than `current`, smallest first: every tiny shape,
 * and a range of thin shapes, squares, and shapes that keep one side. The caller frees `items`. */
shape_list smaller_shapes(const task_domain *domain, shape current);
