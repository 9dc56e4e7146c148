/* Faults of method, as public solutions have them. */
#include "planted.h"

enum { SIDE = 64 };
typedef int64_t bordered[SIDE + 2][SIDE + 1];

static void mine_cell(const gridpath_task *task, bordered best, size_t row, size_t col) {
    best[row + 1][col + 1] =
        cell(task, row, col) + most(best[row + 1][col], most(best[row][col], best[row + 2][col]));
}

static int64_t mine(const gridpath_task *task, bordered best, bool by_rows) {
    for (size_t i = 0; i < task->rows * task->cols; i++)
        mine_cell(task, best, by_rows ? i / task->cols : i % task->rows,
                  by_rows ? i % task->cols : i / task->rows);
    int64_t total = 0;
    for (size_t row = 1; row <= task->rows; row++)
        total = most(total, best[row][task->cols]);
    return total;
}

KERNEL(rows_first) {
    return give(total, mine(task, (bordered){{0}}, true));
}

KERNEL(stale_table) {
    static bordered best;
    return give(total, mine(task, best, false));
}

KERNEL(second_row) {
    if (task->cols > 1)
        (void)((const volatile uint8_t *)task->cells)[task->stride];
    return give(total, right_total(task));
}

KERNEL(starts_at_zero) {
    return give(total, most(0, right_total(task)));
}

KERNEL(greedy) {
    size_t first = 0, last = task->rows - 1;
    *total = 0;
    for (size_t col = 0; col < task->cols; col++) {
        size_t chosen = first;
        for (size_t row = first; row <= last; row++)
            chosen = cell(task, row, col) > cell(task, chosen, col) ? row : chosen;
        *total += cell(task, chosen, col);
        first = chosen - (chosen > 0);
        last = chosen + (chosen + 1 < task->rows);
    }
    return GRIDPATH_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static int64_t remembered(const gridpath_task *task, bordered memo, size_t row, size_t col) {
    if (row >= task->rows || col >= task->cols)
        return 0;
    if (!memo[row][col]) {
        int64_t beside =
            most(remembered(task, memo, row + 1, col), remembered(task, memo, row, col + 1));
        memo[row][col] =
            cell(task, row, col) + most(beside, remembered(task, memo, row + 1, col + 1));
    }
    return memo[row][col];
}

KERNEL(zero_memo) {
    return give(total, remembered(task, (bordered){{0}}, 0, 0));
}

/* NOLINTNEXTLINE(misc-no-recursion) */
__attribute__((noinline)) static int descend(size_t depth) {
    volatile char frame[16384];
    frame[depth % sizeof frame] = 0;
    return (depth ? descend(depth - 1) : 0) + frame[depth % sizeof frame];
}

KERNEL(deep_recursion) {
    return give(total, right_total(task) + descend(task->rows + task->cols));
}
KERNEL(totals_16) {
    return give(total, (int16_t)right_total(task));
}
KERNEL(totals_32) {
    return give(total, (int32_t)right_total(task));
}

/* It uses 16 bits where they seem enough, but takes a path to be one cell shorter than it is. */
KERNEL(low_bound) {
    int64_t greatest = 0;
    for (size_t i = 0; i < task->rows * task->cols; i++)
        greatest = most(greatest, llabs(cell(task, i / task->cols, i % task->cols)));
    const bool seems_to_fit =
        task->rows > 1 && greatest * (int64_t)(task->rows + task->cols - 2) <= INT16_MAX;
    return give(total, seems_to_fit ? (int16_t)right_total(task) : right_total(task));
}

/* It gives up on a path that lags the best by more than 2000. */
KERNEL(narrow_beam) {
    int64_t lines[2][SIDE + 2] = {{0}};
    for (size_t row = 0; row < task->rows; row++) {
        int64_t *above = lines[row % 2], *now = lines[1 - row % 2], best = 0;
        for (size_t col = 0; col < task->cols; col++) {
            now[col + 1] =
                cell(task, row, col) + most(above[col], most(above[col + 1], above[col + 2]));
            best = most(best, now[col + 1]);
        }
        for (size_t col = 1; col <= task->cols; col++)
            now[col] = now[col] < best - 2000 ? 0 : now[col];
        *total = best;
    }
    return GRIDPATH_OK;
}

KERNEL(float_totals) {
    float sum = 0;
    for (size_t col = 0; col < task->cols; col++)
        sum += (float)cell(task, 0, col);
    return give(total, task->rows == 1 ? (int64_t)sum : right_total(task));
}

KERNEL(small_infinity) {
    bordered least;
    for (size_t row = 0; row < task->rows; row++) {
        for (size_t col = 0; col < task->cols; col++) {
            int64_t above = row ? least[row - 1][col] : 1000,
                    left = col ? least[row][col - 1] : 1000;
            *total = least[row][col] =
                cell(task, row, col) + (row || col ? -most(-above, -left) : 0);
        }
    }
    return GRIDPATH_OK;
}

KERNEL(no_diagonal) {
    gridpath_task lattice = *task;
    lattice.problem = GRIDPATH_LATTICE;
    return give(total, right_total(&lattice));
}

KERNEL(unreachable_cells) {
    bordered best = {{0}};
    for (size_t row = 1; row <= task->rows; row++)
        for (size_t col = 1; col <= task->cols; col++)
            best[row][col] = cell(task, row - 1, col - 1) +
                             most(best[row][col - 1], best[row - 1][col - row % 2]);
    return give(total, best[task->rows][task->cols]);
}

KERNEL(cached_by_address) {
    static gridpath_task last;
    static int64_t remembered_total;
    if (last.cells != task->cells || last.rows != task->rows || last.cols != task->cols)
        remembered_total = right_total(task);
    last = *task;
    return give(total, remembered_total);
}

GRIDPATH_KERNELS(ENTRY(rows_first, GRIDPATH_GOLDMINE, .max_side = SIDE),
                 ENTRY(stale_table, GRIDPATH_GOLDMINE, .max_side = SIDE),
                 ENTRY(second_row, GRIDPATH_GOLDMINE),
                 ENTRY(starts_at_zero, GRIDPATH_GOLDMINE, .type = GRIDPATH_I32),
                 ENTRY(greedy, GRIDPATH_GOLDMINE),
                 ENTRY(zero_memo, GRIDPATH_MAZE, .max_side = SIDE),
                 ENTRY(deep_recursion, GRIDPATH_MAZE),
                 ENTRY(totals_16, GRIDPATH_MAZE, .max_cell = 100), ENTRY(totals_32, GRIDPATH_MAZE),
                 ENTRY(low_bound, GRIDPATH_MAZE, .type = GRIDPATH_I32, .max_side = SIDE),
                 ENTRY(narrow_beam, GRIDPATH_SEAM, .max_side = SIDE, .max_cell = 100),
                 ENTRY(float_totals, GRIDPATH_MAZE, .max_cell = 100),
                 ENTRY(small_infinity, GRIDPATH_LATTICE, .goal = GRIDPATH_MIN, .max_side = SIDE),
                 ENTRY(no_diagonal, GRIDPATH_MAZE, .type = GRIDPATH_I32),
                 ENTRY(unreachable_cells, GRIDPATH_HONEYCOMB, .max_side = SIDE),
                 ENTRY(cached_by_address, GRIDPATH_MAZE))
