/* The passes that change a grid's cells, and leave its shape. */
#pragma once

#include "candidates.h"

/* Sets ever shorter runs of cells to `value`, but not those that hold only it and `settled`. */
void set_runs(shrinker *self, size_t which, int32_t value, int32_t settled, size_t max_runs);

/* Towards 0, or else 1, or else a small round number. */
void simplify_cells(shrinker *self, size_t which);

/* With equal cells, a wrong method can look like a wrong way to break ties, and its author then
 * "mends" it by turning > into >=. So a small grid gets distinct cells, if it still fails. */
void remove_ties(shrinker *self, size_t which);
