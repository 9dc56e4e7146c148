#include "plane.h"

plane gridpath_plane_of(const gridpath_task *task) {
    unsigned variant =
        (task->type == GRIDPATH_I32 ? WIDE_CELLS : 0) | (task->goal == GRIDPATH_MIN ? NEGATED : 0);
    size_t size = cell_size(variant);
    plane grid = {.kind = WAVEFRONT,
                  .variant = variant,
                  .cells = task->cells,
                  .lines = task->rows,
                  .width = task->cols,
                  .line_pitch = task_stride(task) * size,
                  .cell_pitch = size};

    switch (task->problem) {
    case GRIDPATH_LATTICE:
        break;
    case GRIDPATH_MAZE:
        /* Where no cell can hurt, a diagonal move never beats the two moves around it. */
        if (variant & (WIDE_CELLS | NEGATED))
            grid.variant |= DIAGONAL;
        break;
    case GRIDPATH_HONEYCOMB:
        /* Starting row r at column r / 2 makes it a lattice of just the cells on some path. */
        grid.stagger = size;
        grid.width -= (task->rows - 1) / 2;
        break;
    case GRIDPATH_SEAM:
        grid.kind = FRONT;
        break;
    case GRIDPATH_GOLDMINE:
        grid.kind = FRONT;
        grid.transposed = true;
        grid.lines = task->cols;
        grid.width = task->rows;
        grid.cell_pitch = grid.line_pitch;
        grid.line_pitch = size;
        break;
    }
    return grid;
}

ALWAYS_INLINE void fill_first(unsigned variant, plane grid, int64_t *boundary) {
    if (grid.kind == FRONT) {
        for (size_t at = 0; at < grid.width; at++)
            boundary[at] = gain(variant, grid.cells + at * grid.cell_pitch);
        return;
    }
    int64_t total = 0;
    for (size_t at = 0; at < grid.width; at++)
        boundary[at] = total += gain(variant, grid.cells + at * cell_size(variant));
}

void gridpath_first_boundary(const plane *grid, int64_t *boundary) {
    SPECIALISE(fill_first, grid->variant & (WIDE_CELLS | NEGATED), *grid, boundary);
}

size_t gridpath_best_end(const plane *grid, const int64_t *last_boundary) {
    size_t end = grid->width - 1;
    int64_t best = last_boundary[end];
    for (size_t at = grid->kind == FRONT ? end : 0; at-- > 0;) {
        end = last_boundary[at] >= best ? at : end;
        best = max64(best, last_boundary[at]);
    }
    return end;
}
