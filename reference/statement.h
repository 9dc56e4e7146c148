/* Helpers that the reference solvers share. They apply a problem's rules literally: where a path
 * may start, move and end, and how its total is added up. */
#pragma once

#include "reference.h"

#include <math.h>

/* Makes it a compile error to add a cell type without a case in value_at(). */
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
    /* A negative coordinate becomes a huge size_t, so it fails the same test. */
    return (size_t)at.row < task->rows && (size_t)at.col < task->cols;
}

/* Returns whether a cell is inside the grid and the band. The band is the strip between the
 * diagonals through the first corner and the last, widened by `band` cells on each side. */
static inline bool is_open(const gridpath_task *task, const gridpath_rules *rules, spot at) {
    if (!is_inside(task, at))
        return false;
    long long right_of_first = at.col - at.row;
    long long right_of_last = right_of_first - ((long long)task->cols - (long long)task->rows);
    long long band = rules->band;
    return !rules->has_band || !((right_of_first > band && right_of_last > band) ||
                                 (right_of_first < -band && right_of_last < -band));
}

static inline spot moved(spot from, gridpath_move by) {
    return (spot){from.row + by.down, from.col + by.right};
}

static inline gridpath_cell_type type_of_cells(const gridpath_task *task) {
    return task->type == GRIDPATH_PAIR ? ((const gridpath_pair *)task->cells)->type : task->type;
}

static inline bool has_real_cells(const gridpath_task *task) {
    return type_of_cells(task) == GRIDPATH_F32 || type_of_cells(task) == GRIDPATH_F64;
}

/* Returns a cell's value as a double, which holds every cell type exactly. */
static inline double value_at(const gridpath_task *task, spot at) {
    size_t index = (size_t)at.row * (task->stride ? task->stride : task->cols) + (size_t)at.col;
    switch (task->type) {
    case GRIDPATH_U8:
        break;
    case GRIDPATH_I32:
        return ((const int32_t *)task->cells)[index];
    case GRIDPATH_F32:
        return ((const float *)task->cells)[index];
    case GRIDPATH_F64:
        return ((const double *)task->cells)[index];
    case GRIDPATH_PAIR:
        return reference_pair_cell(task->cells, (size_t)at.row, (size_t)at.col);
    }
    return ((const uint8_t *)task->cells)[index];
}

static inline double winning_infinity(const gridpath_task *task) {
    return task->goal == GRIDPATH_MAX ? HUGE_VAL : -HUGE_VAL;
}

static inline bool is_wall(const gridpath_task *task, const gridpath_rules *rules, spot at) {
    return (rules->has_wall && value_at(task, at) == rules->wall) ||
           (has_real_cells(task) && value_at(task, at) == -winning_infinity(task));
}

/* Returns whether a cell is a NaN, +inf when maximising, or -inf when minimising. Such a cell makes
 * the input invalid if it lies on any path, even one that is blocked by a wall. */
static inline bool is_bad(const gridpath_task *task, spot at) {
    return isnan(value_at(task, at)) || value_at(task, at) == winning_infinity(task);
}

/* A path's total: `whole` for integer cells, or `real` for floating-point cells. The other stays
 * 0. */
typedef struct {
    int64_t whole;
    double real;
} path_total;

static inline path_total with_cell(const gridpath_task *task, path_total total, spot at) {
    if (type_of_cells(task) == GRIDPATH_F32)
        total.real = (float)((float)total.real + (float)value_at(task, at));
    else if (type_of_cells(task) == GRIDPATH_F64)
        total.real += value_at(task, at);
    else
        total.whole += (int64_t)value_at(task, at);
    return total;
}

static inline bool beats(const gridpath_task *task, path_total total, path_total other) {
    return task->goal == GRIDPATH_MAX ? total.whole > other.whole || total.real > other.real
                                      : total.whole < other.whole || total.real < other.real;
}

static inline void report_total(const gridpath_task *task, path_total total,
                                gridpath_answer *answer) {
    if (has_real_cells(task))
        answer->real_total = total.real;
    else
        answer->total = total.whole;
}
