/* Turns a pattern into a grid of a domain, with the domain's cell type, shape, band and walls.
 * generation.c makes the grid, and real_cells.c supplies the values when the cells are real. */
#pragma once

#include "domain.h"
#include "inputs/grids/patterns.h"

/* Makes the grid that `spec` describes. If the shape has a path, the walls leave a path open,
 * unless the domain takes grids that have none. */
grid domain_grid(const task_domain *domain, const grid_spec *spec);

/* series.c: the same for a domain of pairs. The spec's band must be in the domain. */
grid domain_pair(const task_domain *domain, const grid_spec *spec);

/* Turns y into a copy of x in which about `percent` of the frames are inserted, deleted or
 * substituted. New frames, and any past the end of x, keep the values that y had. */
void make_near_copy(grid *pair, double percent, uint64_t seed);

/* real_cells.c: a pattern is drawn in whole units, and then scaled by a power of two. Most grids
 * have so few units that every sum is exact, and on those a kernel gets no tolerance. */

typedef enum {
    /* Every sum is exact. */
    REALS_WHOLE,
    REALS_FRACTIONS, /* halves to sixteenths */
    REALS_FINEST,    /* as many bits as a sum has room for */
    REALS_NEAR_TIES, /* the same, and cells differ only in their last bits */
    REALS_TINY,      /* every difference is below any epsilon */
    /* Sums are rounded. */
    REALS_UNIFORM,
    REALS_TENTHS,
    REALS_MIXED,  /* magnitudes over 40 octaves */
    REALS_EXTREME /* for the library alone: subnormals, overflows, infinities and NaNs */
} real_kind;

typedef struct {
    real_kind kind;
    value_range values;
    grid_spec units; /* the pattern to draw */
    int exponent;    /* a unit is 2 to this power */
} real_plan;

real_plan plan_reals(const task_domain *domain, const grid_spec *spec);

/* `units` is the plan's pattern as whole numbers. */
grid real_grid(const task_domain *domain, const real_plan *plan, const grid *units);
