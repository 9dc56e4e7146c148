/* The edits by which the shrinker makes one grid out of another. Each returns a new grid. */
#pragma once

#include "inputs/domains/domain.h"

/* A grid may lose lines along any of its own axes, or a row and a column together: those of one
 * index, or those that are as far from the top as from the right. That keeps a square square, and
 * two parts aligned. */
typedef enum {
    ROWS = ALONG_ROWS,
    COLUMNS = ALONG_COLUMNS,
    DIAGONAL_CROSS = GRID_AXES,
    OPPOSITE_CROSS,
    AXIS_COUNT
} axis;

/* The number of lines along this axis, or 0 if a grid of the domain cannot lose any. */
size_t extent(const task_domain *domain, const grid *cells, axis along);

/* The lines that must remain: none only of a sequence that may be empty. */
size_t least_extent(const task_domain *domain, axis along);

/* Removes `count` lines, starting at `first`. */
grid without_lines(const grid *cells, axis along, size_t first, size_t count);

/* Crops the grid to `size`, or repeats it if `size` is larger. The top left corner stays in place,
 * or with `from_end` the bottom right. */
grid cropped(const grid *cells, shape size, bool from_end);

/* Sets `count` cells from `first`, in row-major order, to `value`, which must fit the grid's
 * type. */
grid with_cells_set(const grid *cells, size_t first, size_t count, double value);

/* Multiplies each cell by `scale` and adds its rank. The result's `cells` is NULL if any value
 * would fall outside `allowed`. */
grid with_ties_broken(const grid *cells, int64_t scale, const size_t *ranks, value_range allowed);

typedef LIST_OF(shape) shape_list;

/* Shapes of the domain with fewer cells than `current`, fewest first: all tiny ones, and ladders
 * of thin ones, square ones and those that keep a side. The caller frees `items`. */
shape_list smaller_shapes(const task_domain *domain, shape current);
