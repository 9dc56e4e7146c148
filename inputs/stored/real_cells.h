/* Generates floating-point grids by making a pattern of integers and scaling it by a power of two.
 * In most grids the integers are so small that every sum is exact, and a kernel must then match the
 * reference exactly. */
#pragma once

#include "inputs/domains/trial.h"

typedef enum {
    /* With these kinds, every sum along a path is exact. */
    REALS_WHOLE,
    REALS_FRACTIONS, /* halves to sixteenths */
    REALS_FINEST,    /* as many significant bits as a cell can have while sums stay exact */
    REALS_NEAR_TIES, /* like REALS_FINEST, but cells differ only in their last bits */
    REALS_TINY,      /* values so small that comparing with an epsilon finds them all equal */
    /* With these kinds, sums are rounded. */
    REALS_UNIFORM,
    REALS_TENTHS,
    REALS_MIXED,  /* magnitudes that differ by up to a factor of 2^40 */
    REALS_EXTREME /* only for libgridpath: subnormals, overflows, infinities and NaNs */
} real_kind;

typedef struct {
    real_kind kind;
    value_range values;
    grid_spec units; /* describes a grid of integers; each cell is its integer times the unit */
    int exponent;    /* a unit is 2 to this power */
} real_plan;

/* Chooses the kind of values, the unit and the integer pattern for the grid that `spec`
 * describes. */
real_plan plan_reals(const task_domain *domain, const grid_spec *spec);

/* Converts `units`, the plan's pattern as integers, into a new floating-point grid. */
grid real_grid(const task_domain *domain, const real_plan *plan, const grid *units);
