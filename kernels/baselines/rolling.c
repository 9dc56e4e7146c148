/* `rolling`: a line of the table depends only on the line before it, so one array of totals is
 * enough. It uses two where that lets the compiler vectorise. Every speed-up is measured against
 * this kernel. To keep that fair, it works on the same plane as the sweeps, and so shares their
 * shortcuts. */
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
