/* The faults of SIMD code, planted in one seam kernel whose lanes are plain loops. */
#include "planted.h"

#include <string.h>

enum { LANES = 16, STRIP = 128, SIDE = 2048 };
typedef enum {
    NONE,
    TAIL,
    HALF_SHIFT,
    STRIP_EDGE,
    DIFFERENCES,
    STRIDE,
    ALIGNMENT,
    WHOLE_LOADS,
    SIGNED
} flaw;

static void load_row(const gridpath_task *task, size_t row, flaw planted, uint8_t *to) {
    const uint8_t *from =
        (const uint8_t *)task->cells + row * (planted == STRIDE ? task->cols : task->stride);
    if (planted == ALIGNMENT && task->cols >= LANES)
        from -= (uintptr_t)from % LANES;
    memcpy(to, from,
           planted == WHOLE_LOADS ? (task->cols + LANES - 1) / LANES * LANES : task->cols);
}

static gridpath_status seam(const gridpath_task *task, int64_t *total, flaw planted) {
    int64_t old[SIDE] = {0}, next[SIDE] = {0};
    uint8_t cells[SIDE];
    size_t cols = task->cols, edge = planted == HALF_SHIFT   ? LANES / 2
                                     : planted == STRIP_EDGE ? STRIP
                                                             : SIDE;
    size_t done = planted == TAIL && cols > LANES ? cols / LANES * LANES : cols;
    for (size_t row = 0; row < task->rows; row++) {
        load_row(task, row, planted, cells);
        for (size_t col = 0; col < done; col++) {
            int64_t left = old[col - (col % edge != 0)], right = old[col + (col + 1 < cols)];
            next[col] = most(old[col], most(left, right)) +
                        (planted == SIGNED ? (int8_t)cells[col] : cells[col]);
            if (planted == DIFFERENCES)
                next[col] = next[0] + (int16_t)(next[col] - next[0]);
        }
        memcpy(old, next, cols * sizeof *old);
    }
    *total = old[0];
    for (size_t col = 0; col < cols; col++)
        *total = most(*total, old[col]);
    return GRIDPATH_OK;
}

KERNEL(sound) {
    return seam(task, total, NONE);
}
KERNEL(dropped_tail) {
    return seam(task, total, TAIL);
}
KERNEL(half_shift) {
    return seam(task, total, HALF_SHIFT);
}
KERNEL(strip_edge) {
    return seam(task, total, STRIP_EDGE);
}
KERNEL(narrow_differences) {
    return seam(task, total, DIFFERENCES);
}
KERNEL(ignored_stride) {
    return seam(task, total, STRIDE);
}
KERNEL(assumed_alignment) {
    return seam(task, total, ALIGNMENT);
}
KERNEL(whole_loads) {
    return seam(task, total, WHOLE_LOADS);
}
KERNEL(signed_bytes) {
    return seam(task, total, SIGNED);
}

#define SEAM(function) ENTRY(function, GRIDPATH_SEAM, .max_side = SIDE)
GRIDPATH_KERNELS(SEAM(sound), SEAM(dropped_tail), SEAM(half_shift), SEAM(strip_edge),
                 SEAM(narrow_differences), SEAM(ignored_stride), SEAM(assumed_alignment),
                 SEAM(whole_loads), SEAM(signed_bytes))
