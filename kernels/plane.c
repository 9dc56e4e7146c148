#include "plane.h"
#include "problems.h"

static unsigned variant_of(gridpath_cell_type type) {
    switch (type) {
    case GRIDPATH_U8:
    case GRIDPATH_F32:
    case GRIDPATH_F64:
        break;
    case GRIDPATH_I32:
        return WIDE_CELLS;
    }
    return 0;
}

grid_plane gridpath_plane_of(const gridpath_task *task) {
    unsigned variant = variant_of(task->type) | (task->goal == GRIDPATH_MIN ? NEGATED : 0);
    unsigned layout = gridpath_named_problems[task->problem].layout;
    size_t size = cell_size(variant);
    grid_plane plane = {.kind = layout & AS_FRONT ? FRONT : WAVEFRONT,
                        .variant = variant,
                        .cells = task->cells,
                        .lines = task->rows,
                        .width = task->cols,
                        .line_pitch = task_stride(task) * size,
                        .cell_pitch = size};

    /* Where no cell can hurt, a diagonal move never beats the two moves around it. */
    if (layout & WITH_DIAGONAL && variant & (WIDE_CELLS | NEGATED))
        plane.variant |= DIAGONAL;
    /* Starting row r at column r / 2 leaves a lattice of just the cells that lie on some path. */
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

ALWAYS_INLINE void fill_first(unsigned variant, grid_plane plane, int64_t *boundary) {
    if (plane.kind == FRONT) {
        for (size_t at = 0; at < plane.width; at++)
            boundary[at] = gain(variant, plane.cells + at * plane.cell_pitch);
        return;
    }
    int64_t total = 0;
    for (size_t at = 0; at < plane.width; at++)
        boundary[at] = total += gain(variant, plane.cells + at * cell_size(variant));
}

void gridpath_first_boundary(const grid_plane *plane, int64_t *boundary) {
    SPECIALISE(fill_first, plane->variant & (WIDE_CELLS | NEGATED), *plane, boundary);
}

size_t gridpath_best_end(const grid_plane *plane, const int64_t *last_boundary) {
    size_t end = plane->width - 1;
    int64_t best = last_boundary[end];
    for (size_t at = plane->kind == FRONT ? end : 0; at-- > 0;) {
        end = last_boundary[at] >= best ? at : end;
        best = max64(best, last_boundary[at]);
    }
    return end;
}
