/* Bounds how far a correct kernel's total may be from the reference's, when it adds floating-point
 * cells in another order or in a wider type. docs/internals/rounding.md derives the bound. */
#pragma once

#include "inputs/domains/kind.h"

typedef struct {
    double total; /* the most that a total may differ by */
    /* When a kernel's path is checked by adding up its cells, the extra error allowed is this
     * factor times the sum of |cell| along that path. */
    double per_magnitude;
} tolerance;

/* Returns the tolerance for a total that is the best sum of cells along a path. `right` is the
 * expected total. The tolerance is zero if the cells are given directly (not computed from two
 * series) and no sum of them needs rounding. */
tolerance tolerance_of_sums(const task_domain *domain, const grid *cells, double right);

/* Bounds on the rounding error of a total, when only the user's reference knows the recurrence. */
typedef struct {
    double gamma; /* a bound on the relative error of a sum along one path */
    double least; /* the error if no sum along the way is much larger than the total */
    double most;  /* the error if the largest cells cancel each other along a whole path */
    double largest_cell;
} unknown_rounding;

/* Returns those bounds for an input whose expected total is `right`. `type` is the narrower of the
 * kernel's and the reference's floating-point types. For integer cells, the bounds are zero if
 * every sum is exact in that type. */
unknown_rounding rounding_of_unknown(const task_domain *domain, const grid *cells, double right,
                                     gridpath_cell_type type);

/* Returns a copy of the grid in which each positive value (if `sign` is 1) or each negative value
 * (if it is -1) is multiplied by 1 - share. */
grid with_values_shrunk(const task_domain *domain, const grid *cells, int sign, double share);

/* Bounds the error of a kernel that would be right in exact arithmetic, but rounds carelessly. Such
 * a kernel computes in 32-bit floats, or expands (x - y)^2 as x*x + y*y - 2*x*y. */
double error_of_careless_rounding(const task_domain *domain, const grid *cells, double right);

/* What --tolerance is relative to: the right total or the largest cell, whichever is larger. */
double tolerance_scale(const task_domain *domain, const grid *cells, double right);
