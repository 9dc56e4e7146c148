/* A correct kernel, to use as a template. Try: gridpath check --load maze_kernel.c */
#include <gridpath.h>

enum { MAX_SIDE = 4096 };

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* Two rows per pass. No cell is negative, so the diagonal move never helps, and 0 can stand for
 * what lies outside the grid. */
static gridpath_status two_rows(const gridpath_task *task, int64_t *total) {
    const uint8_t *cells = task->cells;
    int32_t best[MAX_SIDE] = {0};
    size_t row = 0;
    for (; row + 2 <= task->rows; row += 2) {
        const uint8_t *upper = cells + row * task->stride, *lower = upper + task->stride;
        int32_t first = 0, second = 0;
        for (size_t col = 0; col < task->cols; col++) {
            first = larger(first, best[col]) + upper[col];
            best[col] = second = larger(second, first) + lower[col];
        }
    }
    int32_t left = 0;
    for (size_t col = 0; row < task->rows && col < task->cols; col++)
        best[col] = left = larger(left, best[col]) + cells[row * task->stride + col];
    *total = best[task->cols - 1];
    return GRIDPATH_OK;
}

/* `max_side` keeps the array `best` small enough for the stack, and the totals within 32 bits. */
GRIDPATH_KERNELS(
    {.name = "two_rows", .problem = GRIDPATH_MAZE, .best = two_rows, .max_side = MAX_SIDE})
