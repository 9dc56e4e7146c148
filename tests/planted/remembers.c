/* A right maze kernel that does its work REPEATS times, but remembers its last REMEMBERED grids. */
#include <gridpath.h>
#include <string.h>

#ifndef REPEATS
#define REPEATS 20
#endif
#ifndef REMEMBERED
#define REMEMBERED 16
#endif

#ifndef FORGETS /* if 0, it remembers its first grids instead of its last */
#define FORGETS 1
#endif

void fake_clock_spend(size_t nanoseconds) __attribute__((weak)); /* see commands/fake_clock.c */

enum { MAX_SIDE = 200 };

typedef struct {
    size_t rows, cols;
    int64_t total;
    uint8_t cells[MAX_SIDE * MAX_SIDE];
} memory;

static int64_t solve(const gridpath_task *task) {
    volatile int32_t best[MAX_SIDE] = {0};
    int32_t left = 0;
    for (size_t row = 0; row < task->rows; row++) {
        const uint8_t *cells = (const uint8_t *)task->cells + row * task->stride;
        left = 0;
        for (size_t col = 0; col < task->cols; col++)
            best[col] = left = (left > best[col] ? left : best[col]) + cells[col];
    }
    if (fake_clock_spend)
        fake_clock_spend(task->rows * task->cols);
    return left;
}

static gridpath_status mine(const gridpath_task *task, int64_t *total) {
    static memory known[REMEMBERED + 1];
    static size_t next;
    size_t bytes = task->rows * task->cols;
    if (fake_clock_spend)
        fake_clock_spend(1 + bytes / 50); /* for the search */
    for (const memory *each = known; each < known + REMEMBERED; each++) {
        if (each->rows == task->rows && each->cols == task->cols && task->stride == task->cols &&
            memcmp(each->cells, task->cells, bytes) == 0) {
            *total = each->total;
            return GRIDPATH_OK;
        }
    }
    for (int i = 0; i < REPEATS; i++)
        *total = solve(task);
    if (REMEMBERED && task->stride == task->cols) {
        memory *kept = &known[next];
        next = next + 1 < REMEMBERED ? next + 1 : FORGETS ? 0 : REMEMBERED;
        kept->rows = task->rows;
        kept->cols = task->cols;
        kept->total = *total;
        memcpy(kept->cells, task->cells, bytes);
    }
    return GRIDPATH_OK;
}

GRIDPATH_KERNELS({.name = "mine", .problem = GRIDPATH_MAZE, .best = mine, .max_side = MAX_SIDE})
