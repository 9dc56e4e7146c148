/* Orients a named problem's grid for the fast kernels, as a series of rows or columns in which
 * every move leads forward. The result is called a plane (see plane.h). */
#include "plane.h"
#include "basics/problems.h"

grid_plane gridpath_plane_of(const gridpath_task *task) {
    unsigned variant =
        (task->type == GRIDPATH_I32 ? WIDE_CELLS : 0) | (task->goal == GRIDPATH_MIN ? NEGATED : 0);
    unsigned layout = gridpath_named_problems[task->problem].layout;
    size_t size = type_size(task->type);
    grid_plane plane = {.kind = layout & AS_FRONT ? FRONT : WAVEFRONT,
                        .variant = variant,
                        .cells = task->cells,
                        .lines = task->rows,
                        .width = task->cols,
                        .line_pitch = task_stride(task) * size,
                        .cell_pitch = size};

    /* If no cell can lower the total, going right and then down is always at least as good as the
     * diagonal move. The faster sweep without that move then gives the same total. */
    if (layout & WITH_DIAGONAL && (task->type != GRIDPATH_U8 || variant & NEGATED))
        plane.variant |= DIAGONAL;
    /* A single column has just one path. Treat it as a front (a plane with no moves along a line),
     * which gives the same total with less overhead per line. */
    if (plane.kind == WAVEFRONT && task->cols == 1) {
        plane.kind = FRONT;
        plane.variant = variant;
    }
    if (layout & FROM_ONE_SIDE)
        plane.variant |= ONE_SIDED;
    /* The honeycomb's rows are staggered. If row r is taken to start at column r / 2, its moves
     * become plain right and down. The cells that this leaves out lie on no path. */
    if (layout & STAGGERED) {
        plane.stagger = size;
        plane.width -= (task->rows - 1) / 2;
    }
    if (layout & BY_COLUMNS) {
        plane.transposed = true;
        plane.lines = task->cols;
        plane.width = task->rows;
        plane.cell_pitch = plane.line_pitch;
        plane.line_pitch = size;
    }
    return plane;
}
