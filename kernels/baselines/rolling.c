/* The `rolling` kernel: the plain loop that every speed-up is measured against. A line (row or
 * column) of totals depends only on the previous line, so one array is enough. Two are used where
 * that lets the compiler vectorise.
 *
 * For a fair race, the kernel reads the grid as the SIMD kernels do: through a grid_plane, which
 * orients the grid so that every move leads forward. */
#include "plane_mapping/loops.h"
#include "scalar.h"

#include <stdlib.h>

gridpath_status TYPED(gridpath_rolling)(const grid_plane *plane, gridpath_answer *answer) {
    if (suits_two_arrays(plane))
        return gridpath_roll_two_arrays(plane, false, &answer->total);
    number *totals = malloc(plane->width * sizeof *totals);
    gridpath_status status = totals ? roll_for_total(plane, totals, answer) : GRIDPATH_NO_MEMORY;
    free(totals);
    return status;
}
