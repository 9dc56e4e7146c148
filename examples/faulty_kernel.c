/* A gold mine kernel with a common fault. Try: gridpath check --load faulty_kernel.c
 *
 * It sweeps row by row, as one does for a maze. But a path can also move up, and the row below is
 * not finished when it is read. Swapping the two loops over `best` mends it. */
#include <gridpath.h>

enum { MAX_SIDE = 20 };

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static gridpath_status by_rows(const gridpath_task *task, int64_t *total) {
    const uint8_t *cells = task->cells;
    int32_t best[MAX_SIDE + 2][MAX_SIDE + 1] = {{0}}; /* with a border of zeros */
    for (size_t row = 1; row <= task->rows; row++)
        for (size_t col = 1; col <= task->cols; col++)
            best[row][col] =
                cells[(row - 1) * task->stride + col - 1] +
                larger(best[row][col - 1], larger(best[row - 1][col - 1], best[row + 1][col - 1]));

    int32_t most = 0;
    for (size_t row = 1; row <= task->rows; row++)
        most = larger(most, best[row][task->cols]);
    *total = most;
    return GRIDPATH_OK;
}

GRIDPATH_KERNELS({.name = "by_rows",
                  .problem = GRIDPATH_GOLDMINE,
                  .best = by_rows,
                  .max_side = MAX_SIDE,
                  .max_cell = 100})
