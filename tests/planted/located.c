/* Faults whose place the tests know: each is on the line that names its kernel in a comment. */
#include <gridpath.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int cell_at(const gridpath_task *task, size_t row, size_t col) {
    return ((const volatile uint8_t *)task->cells)[row * task->stride + col]; /* past_end */
}

static gridpath_status past_end(const gridpath_task *task, int64_t *total) {
    printf("about to read row %zu\n", task->rows - 1);
    int beyond = cell_at(task, task->rows - 1, task->cols);
    return beyond == 77 ? GRIDPATH_INVALID : gridpath_best(task, total);
}

static gridpath_status aborts(const gridpath_task *task, int64_t *total) {
    if (task->cols == 3)
        abort(); /* aborts */
    return gridpath_best(task, total);
}

static gridpath_status spins(const gridpath_task *task, int64_t *total) {
    for (volatile size_t left = task->cols; left > 2;) /* spins */
        continue;
    return gridpath_best(task, total);
}

static gridpath_status short_copy(const gridpath_task *task, int64_t *total) {
    uint8_t *volatile row = malloc(4);
    if (!row)
        return GRIDPATH_NO_MEMORY;
    memcpy(row, task->cells, task->cols < 6 ? task->cols : 6); /* short_copy */
    free(row);
    return gridpath_best(task, total);
}

/* It is wrong on a grid with gaps between its rows that follows a wider one. */
static gridpath_status remembers(const gridpath_task *task, int64_t *total) {
    static size_t last_cols;
    fprintf(stderr, "cols %zu stride %zu\n", task->cols, task->stride);
    gridpath_status status = gridpath_best(task, total);
    *total += last_cols > task->cols && task->stride > task->cols;
    last_cols = task->cols;
    return status;
}

/* `call` must not start here. */
int main(void) {
    return 9;
}

#define ENTRY(function)                                                                            \
    { .name = #function, .problem = GRIDPATH_MAZE, .best = (function), .max_side = 50 }
GRIDPATH_KERNELS(ENTRY(past_end), ENTRY(aborts), ENTRY(spins), ENTRY(short_copy), ENTRY(remembers))
