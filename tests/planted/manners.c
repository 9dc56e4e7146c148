/* Kernels that misbehave other than by a wrong total, and some that only seem to. */
#include "planted.h"

#include <stdio.h>

KERNEL(crashes) {
    if (task->cols == 3)
        abort();
    return give(total, right_total(task));
}

KERNEL(spins) {
    for (volatile size_t cols = task->cols; cols == 5;)
        continue;
    return give(total, right_total(task));
}

KERNEL(exits) {
    if (task->rows == 2)
        exit(0);
    return give(total, right_total(task));
}

KERNEL(writes_to_grid) {
    *(volatile uint8_t *)task->cells = (uint8_t)cell(task, 0, 0);
    return give(total, right_total(task));
}

KERNEL(reads_before) {
    (void)((const volatile uint8_t *)task->cells)[-1];
    return give(total, right_total(task));
}

KERNEL(forgets_total) {
    return task->rows == 1 ? GRIDPATH_OK : give(total, right_total(task));
}
KERNEL(denies_path) {
    return task->rows == 4 ? GRIDPATH_NO_PATH : give(total, right_total(task));
}

static gridpath_status short_path(const gridpath_task *task, int64_t *total,
                                  gridpath_position *path, size_t capacity, size_t *length) {
    gridpath_status status = gridpath_best_path(task, total, path, capacity, length);
    *length -= task->cols > 1;
    return status;
}

KERNEL(stops_short) {
    return give(total, right_total(task));
}

KERNEL(chatty) {
    printf("%zu rows\n", task->rows);
    fprintf(stderr, "%zu columns\n", task->cols);
    return give(total, right_total(task));
}

KERNEL(even_widths) {
    return task->cols % 2 ? GRIDPATH_UNSUPPORTED : give(total, right_total(task));
}
KERNEL(declines) {
    return task->rows ? GRIDPATH_UNSUPPORTED : give(total, 0);
}

/* Right only because of what it declares. */
KERNEL(narrow_domain) {
    bool inside = task->rows <= 100 && task->cols <= 100 && cell(task, 0, 0) >= 5;
    return give(total, (int16_t)right_total(task) + !inside);
}

#define MAZE(function) ENTRY(function, GRIDPATH_MAZE, .max_side = 300)
GRIDPATH_KERNELS(MAZE(crashes), MAZE(spins), MAZE(exits), MAZE(writes_to_grid), MAZE(reads_before),
                 MAZE(forgets_total), MAZE(denies_path),
                 ENTRY(stops_short, GRIDPATH_MAZE, .best_path = short_path), MAZE(chatty),
                 MAZE(even_widths), MAZE(declines),
                 ENTRY(narrow_domain, GRIDPATH_MAZE, .max_side = 100, .min_cell = 5,
                       .max_cell = 100))
