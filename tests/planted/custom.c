/* Kernels of GRIDPATH_CUSTOM: for examples/problems/triangle.json and walls.json, and for a
 * question that only a reference of their own can answer. */
#include "planted.h"

enum { SIDE = 500 };

static int64_t climb(const gridpath_task *task, size_t lost_col) {
    int64_t best[SIDE + 1] = {0};
    for (size_t row = task->rows; row-- > 0;)
        for (size_t col = 0; col <= row; col++)
            best[col] = cell(task, row, col) +
                        (col == lost_col ? best[col] : most(best[col], best[col + 1]));
    return best[0];
}

KERNEL(triangle) {
    return give(total, climb(task, SIDE));
}
KERNEL(triangle_wrong) {
    return give(total, climb(task, 3));
}

static int64_t coins(const gridpath_task *task, int64_t closed) {
    int64_t best[SIDE];
    for (size_t row = 0; row < task->rows; row++) {
        for (size_t col = 0; col < task->cols; col++) {
            int64_t before =
                row || col ? most(row ? best[col] : closed, col ? best[col - 1] : closed) : 0;
            best[col] = cell(task, row, col) == 2 ? closed : before + cell(task, row, col);
            if (row + 1 == task->rows && col + 1 == task->cols)
                return best[col];
        }
    }
    return closed;
}

KERNEL(walls) {
    return coins(task, -9999) < 0 ? GRIDPATH_NO_PATH : give(total, coins(task, -9999));
}
KERNEL(walls_never_closed) {
    return give(total, coins(task, -9999));
}

/* The least health that stays above 0. `lowest` is 1 in a right kernel. */
static int64_t health(const gridpath_task *task, int64_t lowest) {
    int64_t needed[SIDE + 1];
    for (size_t col = 0; col <= SIDE; col++)
        needed[col] = col + 1 == task->cols ? 1 : INT32_MAX;
    for (size_t row = task->rows; row-- > 0;)
        for (size_t col = task->cols; col-- > 0;)
            needed[col] = most(-most(-needed[col], -needed[col + 1]) - cell(task, row, col),
                               row == 2 ? lowest : 1);
    return needed[0];
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static int64_t health_from(const gridpath_task *task, size_t row, size_t col) {
    if (row >= task->rows || col >= task->cols)
        return row == task->rows && col + 1 == task->cols ? 1 : INT32_MAX;
    return most(-most(-health_from(task, row + 1, col), -health_from(task, row, col + 1)) -
                    cell(task, row, col),
                1);
}

KERNEL(dungeon) {
    return give(total, health(task, 1));
}
KERNEL(dungeon_wrong) {
    return give(total, health(task, 0));
}
KERNEL(dungeon_slow) {
    return give(total, health_from(task, 0, 0));
}
KERNEL(dungeon_crashes) {
    if (task->cols == 4)
        abort();
    return dungeon(task, total);
}

#define CUSTOM(function, ...) ENTRY(function, GRIDPATH_CUSTOM, .type = GRIDPATH_I32, __VA_ARGS__)
#define DUNGEON(function) CUSTOM(function, .max_side = 60, .min_cell = -100, .max_cell = 100)
GRIDPATH_KERNELS(CUSTOM(triangle, .takes = 0), CUSTOM(triangle_wrong, .takes = 0),
                 CUSTOM(walls, .takes = GRIDPATH_TAKES_NO_PATH),
                 CUSTOM(walls_never_closed, .takes = GRIDPATH_TAKES_NO_PATH), DUNGEON(dungeon),
                 DUNGEON(dungeon_wrong), DUNGEON(dungeon_slow), DUNGEON(dungeon_crashes))
