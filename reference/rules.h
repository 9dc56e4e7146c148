/* The problems as they are stated: where a path starts, how it moves, and where it ends. */
#pragma once

#include "reference.h"

typedef struct {
    long row, col;
} spot;

enum { MAX_MOVES = 3 };

typedef struct {
    int count;
    spot by[MAX_MOVES];
} move_list;

static inline const move_list *moves_from(const gridpath_task *task, spot from) {
    static const move_list maze = {3, {{0, 1}, {1, 0}, {1, 1}}};
    static const move_list honeycomb[2] = {{2, {{0, 1}, {1, 0}}}, {2, {{0, 1}, {1, 1}}}};
    static const move_list goldmine = {3, {{-1, 1}, {0, 1}, {1, 1}}};
    static const move_list lattice = {2, {{0, 1}, {1, 0}}};
    static const move_list seam = {3, {{1, -1}, {1, 0}, {1, 1}}};
    switch (task->problem) {
    case GRIDPATH_MAZE:
        return &maze;
    case GRIDPATH_HONEYCOMB:
        return &honeycomb[from.row & 1];
    case GRIDPATH_GOLDMINE:
        return &goldmine;
    case GRIDPATH_LATTICE:
        return &lattice;
    default:
        return &seam;
    }
}

static inline bool is_start(const gridpath_task *task, spot at) {
    return (at.row == 0 || task->problem == GRIDPATH_GOLDMINE) &&
           (at.col == 0 || task->problem == GRIDPATH_SEAM);
}

static inline bool is_end(const gridpath_task *task, spot at) {
    return (at.row + 1 == (long)task->rows || task->problem == GRIDPATH_GOLDMINE) &&
           (at.col + 1 == (long)task->cols || task->problem == GRIDPATH_SEAM);
}

static inline bool is_inside(const gridpath_task *task, spot at) {
    return at.row >= 0 && at.col >= 0 && at.row < (long)task->rows && at.col < (long)task->cols;
}

static inline spot moved(spot from, spot by) {
    return (spot){from.row + by.row, from.col + by.col};
}

static inline int64_t value_at(const gridpath_task *task, spot at) {
    size_t index = (size_t)at.row * (task->stride ? task->stride : task->cols) + (size_t)at.col;
    if (task->type == GRIDPATH_I32)
        return ((const int32_t *)task->cells)[index];
    return ((const uint8_t *)task->cells)[index];
}

static inline bool beats(const gridpath_task *task, int64_t total, int64_t other) {
    return task->goal == GRIDPATH_MAX ? total > other : total < other;
}
