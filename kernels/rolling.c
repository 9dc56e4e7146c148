/* `rolling`: a line of the table needs only the line before it, so one array rolls down the grid,
 * or two where that lets the compiler vectorise. Every speed-up is measured against this kernel, so
 * it is the plain loop at its best, and gets each shortcut that plane.c knows. */
#include "general/general.h"
#include "line.h"
#include "problems.h"
#include "scalar.h"
#include "two_arrays.h"

#include <stdlib.h>

ALWAYS_INLINE void roll(unsigned variant, grid_plane plane, int64_t *totals) {
    for (size_t line = 1; line < plane.lines; line++) {
        const uint8_t *cells = plane_line(&plane, line);
        if (plane.kind == WAVEFRONT)
            wavefront_line(variant, cells, plane.width, totals, totals);
        else
            front_line(variant, cells, plane.cell_pitch, plane.width, totals, totals);
    }
}

static gridpath_status roll_one_array(const grid_plane *plane, int64_t *total) {
    int64_t *totals = malloc(plane->width * sizeof *totals);
    if (!totals)
        return GRIDPATH_NO_MEMORY;
    gridpath_first_boundary(plane, totals);
    SPECIALISE(roll, plane->variant, *plane, totals);
    *total = plane_answer(plane, totals[gridpath_best_end(plane, totals)]);
    free(totals);
    return GRIDPATH_OK;
}

gridpath_status gridpath_rolling_best(const gridpath_task *task, int64_t *total) {
    gridpath_status status = gridpath_validate(task, total);
    if (status != GRIDPATH_OK)
        return status;
    if (!has_sweep(task->problem))
        return gridpath_general_best(task, total);
    grid_plane plane = gridpath_plane_of(task);
    return suits_two_arrays(&plane) ? gridpath_roll_two_arrays(&plane, false, total)
                                    : roll_one_array(&plane, total);
}
