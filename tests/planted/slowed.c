/* A right maze kernel that does EXTRA_PERCENT more work. Its code is the same whatever that is. */
#include <gridpath.h>

#ifndef EXTRA_PERCENT
#define EXTRA_PERCENT 0
#endif

void fake_clock_spend(size_t nanoseconds) __attribute__((weak)); /* see commands/fake_clock.c */

enum { MAX_SIDE = 1024 };
static const volatile size_t extra_percent = EXTRA_PERCENT;

static gridpath_status slowed(const gridpath_task *task, int64_t *total) {
    int32_t best[MAX_SIDE] = {0};
    for (size_t row = 0; row < task->rows + task->rows * extra_percent / 100; row++) {
        const uint8_t *cells = (const uint8_t *)task->cells + row % task->rows * task->stride;
        int32_t left = 0;
        for (size_t col = 0; col < task->cols; col++)
            best[col] = left = (left > best[col] ? left : best[col]) + cells[col];
        if (row + 1 == task->rows)
            *total = left;
    }
    if (fake_clock_spend)
        fake_clock_spend(task->rows * task->cols * (100 + extra_percent) / 100);
    return GRIDPATH_OK;
}

GRIDPATH_KERNELS({.name = "slowed", .problem = GRIDPATH_MAZE, .best = slowed, .max_side = MAX_SIDE})
