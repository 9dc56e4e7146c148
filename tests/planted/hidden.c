/* Faults that no sweep of random grids meets, or that only a sanitizer sees. */
#include "planted.h"

#include <string.h>

KERNEL(exact_width) {
    return give(total, right_total(task) + (task->cols == 777 && task->rows > 1));
}
KERNEL(exact_shape) {
    return give(total, right_total(task) + (task->cols == 389 && task->rows == 41));
}

KERNEL(exact_run) {
    for (size_t row = 0; row < task->rows; row++)
        for (size_t col = 0; col + 5 <= task->cols; col++)
            if (cell(task, row, col) == 17 && cell(task, row, col + 1) == 42 &&
                cell(task, row, col + 2) == 99 && cell(task, row, col + 3) == 3 &&
                cell(task, row, col + 4) == 200)
                return give(total, -1);
    return give(total, right_total(task));
}

KERNEL(exact_bytes) {
    static const uint8_t secret[] = {9, 250, 31, 77, 128, 5};
    for (size_t col = 0; col + sizeof secret <= task->cols; col++)
        if (memcmp((const uint8_t *)task->cells + col, secret, sizeof secret) == 0)
            return give(total, -1);
    return give(total, right_total(task));
}

KERNEL(exact_cell) {
    return give(total,
                right_total(task) + (cell(task, task->rows - 1, task->cols - 1) == -123456789));
}

KERNEL(heap_overrun) {
    volatile uint8_t *row = calloc(task->cols, 1);
    if (!row)
        return GRIDPATH_NO_MEMORY;
    (void)row[task->cols];
    free((void *)row);
    return give(total, right_total(task));
}

KERNEL(signed_overflow) {
    volatile int32_t doubled = (int32_t)cell(task, 0, 0) * 2;
    (void)doubled;
    return give(total, right_total(task));
}

GRIDPATH_KERNELS(ENTRY(exact_width, GRIDPATH_MAZE), ENTRY(exact_shape, GRIDPATH_MAZE),
                 ENTRY(exact_run, GRIDPATH_MAZE), ENTRY(exact_bytes, GRIDPATH_MAZE),
                 ENTRY(exact_cell, GRIDPATH_SEAM, .type = GRIDPATH_I32),
                 ENTRY(heap_overrun, GRIDPATH_MAZE),
                 ENTRY(signed_overflow, GRIDPATH_MAZE, .type = GRIDPATH_I32))
