/* `rolling`: a line of the table needs only the line before it, so one array rolls down the grid,
 * or two where that lets the compiler vectorise. Every speed-up is measured against this kernel, so
 * it is the plain loop at its best, and gets each shortcut that plane.c knows. */
#include "general/general.h"
#include "line.h"
#include "problems.h"
#include "scalar.h"
#include "two_arrays.h"

#include <stdlib.h>

ALWAYS_INLINE void roll(unsigned variant, plane grid, int64_t *totals) {
    for (size_t line = 1; line < grid.lines; line++) {
        const uint8_t *cells = plane_line(&grid, line);
        if (grid.kind == WAVEFRONT)
            wavefront_line(variant, cells, grid.width, totals, totals);
        else
            front_line(variant, cells, grid.cell_pitch, grid.width, totals, totals);
    }
}

static gridpath_status roll_one_array(const plane *grid, int64_t *total) {
    int64_t *totals = malloc(grid->width * sizeof *totals);
    if (!totals)
        return GRIDPATH_NO_MEMORY;
    gridpath_first_boundary(grid, totals);
    SPECIALISE(roll, grid->variant, *grid, totals);
    *total = plane_answer(grid, totals[gridpath_best_end(grid, totals)]);
    free(totals);
    return GRIDPATH_OK;
}

gridpath_status gridpath_rolling_best(const gridpath_task *task, int64_t *total) {
    gridpath_status status = gridpath_validate(task, total);
    if (status != GRIDPATH_OK)
        return status;
    if (!has_sweep(task->problem))
        return gridpath_general_best(task, total);
    plane grid = gridpath_plane_of(task);
    return suits_two_arrays(&grid) ? gridpath_roll_two_arrays(&grid, false, total)
                                   : roll_one_array(&grid, total);
}
