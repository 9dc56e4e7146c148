/* Shared by the planted kernels. expected.tsv says what must be found in each. */
#pragma once

#include <gridpath.h>
#include <stdbool.h>
#include <stdlib.h>

#define KERNEL(name) static gridpath_status name(const gridpath_task *task, int64_t *total)
/* clang-format off */
#define ENTRY(function, ...) {.name = #function, .best = function, .problem = __VA_ARGS__}
/* clang-format on */

static inline int64_t most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t cell(const gridpath_task *task, size_t row, size_t col) {
    size_t at = row * task->stride + col;
    return task->type == GRIDPATH_U8 ? ((const uint8_t *)task->cells)[at]
                                     : ((const int32_t *)task->cells)[at];
}

static inline gridpath_status give(int64_t *total, int64_t value) {
    *total = value;
    return GRIDPATH_OK;
}

/* For kernels whose fault lies elsewhere. */
static inline int64_t right_total(const gridpath_task *task) {
    int64_t total = 0;
    gridpath_best(task, &total);
    return total;
}
