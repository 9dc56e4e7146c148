/* The edits by which the shrinker makes one grid out of another. Each returns a new grid. */
#pragma once

#include "domains/domain.h"

/* A square stays square by losing a row and a column together: those of one index, or those that
 * are as far from the top as from the right. */
typedef enum { ROWS, COLUMNS, DIAGONAL_CROSS, OPPOSITE_CROSS } axis;

static inline size_t extent(const grid *cells, axis along) {
    return along == COLUMNS ? cells->cols : cells->rows;
}

/* Without `count` lines from `first`. At least one must remain. */
grid without_lines(const grid *cells, axis along, size_t first, size_t count);

/* In another shape, repeating the grid if that is larger. The top left corner stays, or with
 * `from_end` the bottom right. */
grid cropped(const grid *cells, shape size, bool from_end);

/* With `count` cells from `first`, in row-major order, set to a value of the grid's type. */
grid with_cells_set(const grid *cells, size_t first, size_t count, double value);

/* With each cell times `scale`, plus its rank. The cells are NULL if one would leave `allowed`. */
grid with_ties_broken(const grid *cells, int64_t scale, const size_t *ranks, value_range allowed);

typedef LIST_OF(shape) shape_list;

/* Shapes of the domain with fewer cells than `current`, fewest first: all tiny ones, and ladders
 * of thin ones, square ones and those that keep a side. The caller frees `items`. */
shape_list smaller_shapes(const task_domain *domain, shape current);
