/* A pattern is drawn in whole units, and then scaled by a power of two. Most grids
 * have so few units that every sum is exact, and on those a kernel gets no tolerance. */
#pragma once

#include "inputs/domains/trial.h"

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
