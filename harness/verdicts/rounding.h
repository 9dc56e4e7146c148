/* How far a right kernel's total may be from ours, if it adds real cells in another order or in a
 * wider type. docs/internals/rounding.md derives the bound. */
#pragma once

#include "inputs/domains/kind.h"

typedef struct {
    double total;         /* the most that a total may differ by */
    double per_magnitude; /* a path's sum gets this much more, times the sum of its cells'
                             magnitudes */
} tolerance;

/* For a total that is known to be the best sum of a path's cells. `right` is the oracle's total. If
 * every sum of stored cells is exact, nothing is allowed. */
tolerance tolerance_of_sums(const task_domain *domain, const grid *cells, double right);

/* How much rounding can move the total of a recurrence that only the user's reference knows. */
typedef struct {
    double gamma; /* the share by which it can move a sum */
    double least; /* the error if no sum along the way is much larger than the total */
    double most;  /* the error if a path's worth of the largest cells cancel each other */
    double largest_cell;
} unknown_rounding;

/* `type` is the narrower real type of the kernel's and the reference's. Whole cells get no
 * allowance while all their sums are exact in that type. */
unknown_rounding rounding_of_unknown(const task_domain *domain, const grid *cells, double right,
                                     gridpath_cell_type type);

/* A copy in which each value of this sign, 1 or -1, has lost this share of itself. */
grid with_values_shrunk(const task_domain *domain, const grid *cells, int sign, double share);

/* The error of a method that is right in exact arithmetic, but works in f32, or expands a squared
 * difference as x*x + y*y - 2*x*y. */
double error_of_careless_rounding(const task_domain *domain, const grid *cells, double right);

/* What --tolerance is relative to: the right total or the largest cell, whichever is larger. */
double tolerance_scale(const task_domain *domain, const grid *cells, double right);
