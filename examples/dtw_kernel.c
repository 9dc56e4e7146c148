/* Dynamic time warping as it is usually written, and the glue that lets gridpath test it.
 * Try: gridpath check --load dtw_kernel.c, and then fuzz, and bench --size 448x1500 */
#include <gridpath.h>
#include <math.h>
#include <stdlib.h>

/* Reads `costs` in column-major order, and overwrites them with running totals. Writes the best
 * path to `pairs` as (row, column), from the end back to the start, and returns its length. */
static size_t dtw(float *costs, size_t rows, size_t cols, uint32_t *pairs) {
#define TOTAL(row, col) ((row) < rows && (col) < cols ? costs[rows * (col) + (row)] : INFINITY)
    for (size_t col = 0; col < cols; col++) {
        for (size_t row = col == 0; row < rows; row++) {
            float diagonal = TOTAL(row - 1, col - 1), left = TOTAL(row, col - 1),
                  up = TOTAL(row - 1, col);
            float before = diagonal < left ? diagonal : left;
            costs[col * rows + row] += before < up ? before : up;
        }
    }
    size_t count = 0;
    for (size_t row = rows - 1, col = cols - 1; row < rows; count++) {
        pairs[2 * count] = (uint32_t)row;
        pairs[2 * count + 1] = (uint32_t)col;
        float diagonal = TOTAL(row - 1, col - 1), left = TOTAL(row, col - 1),
              up = TOTAL(row - 1, col);
        row -= diagonal <= left || up <= left;
        col -= diagonal <= up || left < up;
    }
    return count;
}

/* Makes the column-major copy that dtw() needs. This is the `prepare` hook, so it is not timed. */
static void *by_columns(const gridpath_task *task) {
    float *copy = malloc(task->rows * task->cols * sizeof *copy);
    for (size_t i = 0; copy && i < task->rows * task->cols; i++)
        copy[i] = ((const float *)task->cells)[i % task->rows * task->stride + i / task->rows];
    return copy;
}

static gridpath_status solve(const gridpath_task *task, gridpath_answer *answer, void *copy) {
    if (!copy)
        return GRIDPATH_NO_MEMORY;
    gridpath_position *path = answer->path;
    answer->length = dtw(copy, task->rows, task->cols, &path->row);
    for (size_t i = 0, j = answer->length - 1; i < j; i++, j--) {
        gridpath_position early = path[i];
        path[i] = path[j];
        path[j] = early;
    }
    return GRIDPATH_OK;
}

GRIDPATH_KERNELS({.name = "dtw",
                  .problem = GRIDPATH_MAZE,
                  .goal = GRIDPATH_MIN,
                  .type = GRIDPATH_F32,
                  .max_side = 1500,
                  .solve = solve,
                  .gives = GRIDPATH_GIVES_PATH,
                  .prepare = by_columns,
                  .release = free})
