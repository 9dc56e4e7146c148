/* How far a right kernel's total may be from ours, if it adds real cells in another order or in a
 * wider type. docs/reals.md derives the bound. */
#pragma once

#include "domains/domain.h"

typedef struct {
    double total;         /* the most that a total may differ by */
    double per_magnitude; /* a path's sum gets this much more, times the sum of its cells'
                             magnitudes */
} tolerance;

/* `right` is the oracle's total, and `type` the narrower of the kernel's type and the oracle's. If
 * the oracle knows the moves and every sum of stored cells is exact, nothing is allowed. */
tolerance tolerance_for(const task_domain *domain, const grid *cells, double right,
                        gridpath_cell_type type, bool knows_moves);

/* What --tolerance is relative to: the right total or the largest cell, whichever is larger. */
double tolerance_scale(const task_domain *domain, const grid *cells, double right);
