/* What every kernel asks of a task: whether it is valid, and what its cells hold. */
#pragma once

#include <gridpath.h>
#include <stdbool.h>

gridpath_status gridpath_validate(const gridpath_task *task, const void *output);

static inline size_t task_stride(const gridpath_task *task) {
    return task->stride ? task->stride : task->cols;
}

static inline int64_t task_cell(const gridpath_task *task, size_t row, size_t col) {
    size_t at = row * task_stride(task) + col;
    return task->type == GRIDPATH_U8 ? ((const uint8_t *)task->cells)[at]
                                     : ((const int32_t *)task->cells)[at];
}

static inline int32_t max32(int32_t a, int32_t b) {
    return a > b ? a : b;
}
static inline int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}
static inline int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}
static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}
static inline size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}
