/* How far a right kernel's total may be from ours, if it adds real cells in another order or in a
 * wider type. docs/reals.md derives the bound. */
#pragma once

#include "domains/domain.h"

typedef struct {
    double total;         /* the most that a total may differ by */
    double per_magnitude; /* a path's sum gets this much more, times the sum of its cells'
                             magnitudes */
} tolerance;

/* Zeros if every sum in the grid is exact. `right` is our total; `knows_moves` is false if it came
 * from the user's reference. */
tolerance tolerance_for(const task_domain *domain, const grid *cells, double right,
                        bool knows_moves);
