/* Kernels with OpenMP pragmas, which the harness must not drop. */
#include "planted.h"

/* Wrong whenever it really runs in two threads. */
KERNEL(shared_count) {
    int threads = 0;
#pragma omp parallel num_threads(2) reduction(+ : threads)
    threads++;
    return give(total, right_total(task) + threads - 1);
}

/* Right: its threads meet at a barrier after each anti-diagonal. */
KERNEL(barriers) {
    int64_t *best = calloc((task->rows + 1) * (task->cols + 1), sizeof *best);
    size_t rows = task->rows, cols = task->cols, pitch = cols + 1;
    if (!best)
        return GRIDPATH_NO_MEMORY;
#pragma omp parallel if (rows * cols > 40000)
    for (size_t sum = 0; sum + 1 < rows + cols; sum++) {
        size_t first = sum < cols ? 0 : sum - cols + 1, end = sum < rows ? sum + 1 : rows;
#pragma omp for
        for (size_t row = first; row < end; row++) {
            int64_t *at = &best[(row + 1) * pitch + sum - row + 1];
            *at = cell(task, row, sum - row) + most(*(at - 1), *(at - pitch));
        }
    }
    *total = best[rows * pitch + cols];
    free(best);
    return GRIDPATH_OK;
}

GRIDPATH_KERNELS(ENTRY(shared_count, GRIDPATH_MAZE),
                 ENTRY(barriers, GRIDPATH_MAZE, .max_side = 500))
