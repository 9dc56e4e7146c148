/* Kernels for a reference of their own, which has no answer for some of their grids. */
#include "planted.h"

#include <math.h>
#include <unistd.h>

/* NOLINTNEXTLINE(misc-no-recursion) */
static int64_t sum_from(const gridpath_task *task, size_t index) {
    if (index == task->rows * task->cols)
        return 0;
    volatile int64_t here = cell(task, index / task->cols, index % task->cols);
    int64_t rest = sum_from(task, index + 1);
    return rest + here;
}

static int64_t sum_of(const gridpath_task *task) {
    int64_t sum = 0;
    for (size_t row = 0; row < task->rows; row++)
        for (size_t col = 0; col < task->cols; col++)
            sum += cell(task, row, col);
    return sum;
}

KERNEL(small) {
    return give(total, sum_of(task));
}
KERNEL(recursive) {
    return give(total, sum_from(task, 0));
}
KERNEL(slow_when_large) {
    if (task->rows > 20 && task->cols > 20)
        pause();
    return small(task, total);
}
KERNEL(by_goal) {
    return give(total, task->goal == GRIDPATH_MIN ? -sum_of(task) : sum_of(task));
}
KERNEL(for_least) {
    return give(total, -sum_of(task));
}
KERNEL(only_1x1) {
    static int taken;
    return task->rows + task->cols > 2 || taken++ > 8 ? GRIDPATH_UNSUPPORTED : small(task, total);
}

/* The path visits every cell, so it adds up to the total, unless `rows_down` moves it. */
static gridpath_status with_path(const gridpath_task *task, gridpath_answer *answer,
                                 uint32_t rows_down) {
    answer->total = sum_of(task);
    answer->length = task->rows * task->cols;
    for (size_t i = 0; answer->path && i < answer->length; i++)
        answer->path[i] =
            (gridpath_position){(uint32_t)(i / task->cols) + rows_down, (uint32_t)(i % task->cols)};
    return GRIDPATH_OK;
}

#define SOLVER(name)                                                                               \
    static gridpath_status name(const gridpath_task *task, gridpath_answer *answer,                \
                                __attribute__((unused)) void *state)

SOLVER(stays_inside) {
    return with_path(task, answer, 0);
}
SOLVER(leaves_grid) {
    return with_path(task, answer, task->rows > 9 ? (uint32_t)task->rows : 0);
}
SOLVER(leaps) {
    answer->path[0] = (gridpath_position){0, 0};
    answer->path[1] = (gridpath_position){(uint32_t)task->rows - 1, (uint32_t)task->cols - 1};
    answer->length = 1 + (task->rows + task->cols > 2);
    return GRIDPATH_OK;
}

static double first_cell(const gridpath_task *task) {
    return fabs(*(const double *)task->cells);
}
SOLVER(root) {
    answer->real_total = sqrt(first_cell(task) / 3);
    return GRIDPATH_OK;
}
SOLVER(other_root) {
    answer->real_total = sqrt(first_cell(task)) / sqrt(3);
    return GRIDPATH_OK;
}
SOLVER(loses_digits) {
    gridpath_status status = gridpath_solve(task, NULL, answer);
    answer->real_total *= 1 + 1e-11;
    return status;
}

#define CUSTOM(function, ...) ENTRY(function, GRIDPATH_CUSTOM, __VA_ARGS__)
#define SOLVES(function, ...)                                                                      \
    { .name = #function, .solve = (function), .max_side = 12, __VA_ARGS__ }
#define BOTH .problem = GRIDPATH_CUSTOM, .gives = GRIDPATH_GIVES_TOTAL | GRIDPATH_GIVES_PATH
GRIDPATH_KERNELS(CUSTOM(small, .max_side = 6), CUSTOM(recursive, .max_side = 0),
                 CUSTOM(slow_when_large, .max_side = 40), CUSTOM(by_goal, .max_side = 9),
                 CUSTOM(for_least, .max_side = 9, .goal = GRIDPATH_MIN),
                 CUSTOM(only_1x1, .max_side = 9), SOLVES(stays_inside, BOTH),
                 SOLVES(leaves_grid, BOTH), SOLVES(leaps, .gives = GRIDPATH_GIVES_PATH),
                 SOLVES(root, .problem = GRIDPATH_CUSTOM, .type = GRIDPATH_F64),
                 SOLVES(other_root, .problem = GRIDPATH_CUSTOM, .type = GRIDPATH_F64),
                 SOLVES(loses_digits, .type = GRIDPATH_F64))
