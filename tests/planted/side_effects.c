/* Kernels whose totals are right, and which leave something wrong behind; and some that only seem
 * to. */
#include "planted.h"

#include <fenv.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>

#define PATH_KERNEL(name)                                                                          \
    static gridpath_status name(const gridpath_task *task, int64_t *total,                         \
                                gridpath_position *path, size_t capacity, size_t *length)

PATH_KERNEL(skips_first) {
    gridpath_position first = path[0];
    gridpath_status status = gridpath_best_path(task, total, path, capacity, length);
    path[0] = first;
    return status;
}

PATH_KERNEL(writes_no_path) {
    gridpath_position *own = calloc(capacity, sizeof *path);
    gridpath_status status = gridpath_best_path(task, total, own, capacity, length);
    free(own);
    return status;
}

PATH_KERNEL(past_capacity) {
    path[capacity] = (gridpath_position){0, 0};
    return gridpath_best_path(task, total, path, capacity, length);
}

PATH_KERNEL(before_path) {
    path[-1] = (gridpath_position){0, 0};
    return gridpath_best_path(task, total, path, capacity, length);
}

PATH_KERNEL(declines_paths) {
    return task->rows ? GRIDPATH_UNSUPPORTED
                      : gridpath_best_path(task, total, path, capacity, length);
}

/* Only a long run of calls on one shape shows it. */
PATH_KERNEL(tires) {
    static int calls;
    return (task->cols == 23 && ++calls == 300 ? skips_first : gridpath_best_path)(
        task, total, path, capacity, length);
}

PATH_KERNEL(right_path) {
    return gridpath_best_path(task, total, path, capacity, length);
}

KERNEL(wide_store) {
    total[1] = 0;
    return give(total, right_total(task));
}

static void *volatile lost;

KERNEL(leaks_row) {
    lost = malloc(task->cols * sizeof(int32_t));
    return give(total, right_total(task));
}

KERNEL(leaks_mapping) {
    if (task->rows > 5)
        lost = mmap(NULL, task->cols, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return give(total, right_total(task));
}

/* A log of its calls, in an array that doubles. */
KERNEL(keeps_history) {
    static size_t count;
    if ((count & (count - 1)) == 0) {
        free(lost);
        lost = malloc(16 * (count + 1));
    }
    count++;
    return give(total, right_total(task));
}

/* Right: it holds the rows of its last 100 calls, and no more. */
KERNEL(bounded_cache) {
    static void *volatile rows[100];
    static size_t next;
    free(rows[next % 100]);
    rows[next++ % 100] = malloc(task->cols * sizeof(int64_t));
    return give(total, right_total(task));
}

KERNEL(rounds_upward) {
    fesetround(FE_UPWARD);
    return give(total, right_total(task));
}

KERNEL(offsets_32) {
    for (size_t row = 0; row < task->rows; row++)
        if (((const uint8_t *)task->cells)[(uint32_t)(row * task->stride)] != cell(task, row, 0))
            return give(total, -1);
    return give(total, right_total(task));
}

/* Right: it copies the gaps too, and declines when they do not fit. */
KERNEL(copies_gaps) {
    gridpath_task copy = *task;
    size_t bytes = (task->rows - 1) * task->stride + task->cols;
    void *cells = malloc(bytes);
    if (!cells)
        return GRIDPATH_NO_MEMORY;
    copy.cells = memcpy(cells, task->cells, bytes);
    *total = right_total(&copy);
    free(cells);
    return GRIDPATH_OK;
}

/* As a race would be: wrong on one call in twenty, by chance. */
KERNEL(flaky) {
    uint16_t chance = 1;
    bool slips = getrandom(&chance, sizeof chance, 0) > 0 && chance % 20 == 0;
    return give(total, right_total(task) + (slips && task->rows > 1));
}

#define MAZE(function) ENTRY(function, GRIDPATH_MAZE, .max_side = 100)
/* clang-format off */
#define PATHS(function)                                                                            \
    {.name = #function, .best = gridpath_best, .max_side = 100, .best_path = (function)}
/* clang-format on */
GRIDPATH_KERNELS(PATHS(right_path), PATHS(skips_first), PATHS(writes_no_path), PATHS(past_capacity),
                 PATHS(before_path), PATHS(tires), PATHS(declines_paths), MAZE(wide_store),
                 MAZE(leaks_row), MAZE(leaks_mapping), MAZE(keeps_history), MAZE(bounded_cache),
                 MAZE(rounds_upward), MAZE(flaky), ENTRY(offsets_32, GRIDPATH_MAZE),
                 ENTRY(copies_gaps, GRIDPATH_MAZE))
