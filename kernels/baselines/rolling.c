/* The `rolling` kernel. A line of the table depends only on the previous line, so one array of
 * totals is enough; two are used where that lets the compiler vectorise. This is the baseline for
 * every speed-up. To be fair, it gets the same simplified grid (grid_plane) as the SIMD kernels. */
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
