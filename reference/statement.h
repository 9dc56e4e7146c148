/* A problem as its rules state it: where a path starts, how it moves, and where it ends. */
#pragma once

#include "reference.h"

/* A cell type that value_at() does not know must not compile. */
#pragma GCC diagnostic error "-Wswitch"

typedef struct {
    long row, col;
} spot;

typedef struct {
    const gridpath_move *by;
    size_t count;
} move_list;

static inline move_list moves_from_row(const gridpath_rules *rules, long row) {
    if (row % 2 != 0 && rules->odd_move_count > 0)
        return (move_list){rules->odd_moves, rules->odd_move_count};
    return (move_list){rules->moves, rules->move_count};
}

static inline bool is_start(const gridpath_rules *rules, spot at) {
    return (at.row == 0 || rules->start == GRIDPATH_START_LEFT) &&
           (at.col == 0 || rules->start == GRIDPATH_START_TOP);
}

static inline bool is_end(const gridpath_task *task, const gridpath_rules *rules, spot at) {
    return (at.row + 1 == (long)task->rows || rules->end == GRIDPATH_END_RIGHT) &&
           (at.col + 1 == (long)task->cols || rules->end == GRIDPATH_END_BOTTOM);
}

static inline bool is_inside(const gridpath_task *task, spot at) {
    return (size_t)at.row < task->rows && (size_t)at.col < task->cols; /* negative is too large */
}

static inline spot moved(spot from, gridpath_move by) {
    return (spot){from.row + by.down, from.col + by.right};
}

static inline int64_t value_at(const gridpath_task *task, spot at) {
    size_t index = (size_t)at.row * (task->stride ? task->stride : task->cols) + (size_t)at.col;
    switch (task->type) {
    case GRIDPATH_U8:
        break;
    case GRIDPATH_I32:
        return ((const int32_t *)task->cells)[index];
    }
    return ((const uint8_t *)task->cells)[index];
}

static inline bool is_wall(const gridpath_task *task, const gridpath_rules *rules, spot at) {
    return rules->has_wall && value_at(task, at) == rules->wall;
}

static inline bool beats(const gridpath_task *task, int64_t total, int64_t other) {
    return task->goal == GRIDPATH_MAX ? total > other : total < other;
}
