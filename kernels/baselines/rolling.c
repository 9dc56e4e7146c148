/* `rolling`: a line of the table depends only on the line before it, so one array of totals is
 * enough. It uses two where that lets the compiler vectorise. Every speed-up is measured against
 * this kernel. To keep that fair, it works on the same plane as the sweeps, and so shares their
 * shortcuts. */
#include "plane_mapping/loops.h"
#include "scalar.h"

#include <stdlib.h>

gridpath_status TYPED(gridpath_rolling)(const struct sweep_set *set, const gridpath_task *task,
                                        gridpath_answer *answer) {
    (void)set;
    grid_plane plane = gridpath_plane_of(task);
    if (suits_two_arrays(&plane))
        return gridpath_roll_two_arrays(&plane, false, &answer->total);
    number *totals = malloc(plane.width * sizeof *totals);
    if (!totals)
        return GRIDPATH_NO_MEMORY;
    bool sound = gridpath_first_boundary(&plane, totals) &&
                 SPECIALISE(roll_plane, LINE_VARIANTS, plane.variant, plane, totals);
    gridpath_status status = sound ? gridpath_read_answer(&plane, totals, answer, NULL) : SPOILED;
    free(totals);
    return status;
}
