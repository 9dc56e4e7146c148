/* What one would write in plain C for real cells, as a kernel file to race against:
 *
 *     gridpath bench maze --type f32 --min --load bench/plain_loops.c
 *
 * The maze, dtw and the seam minimise, and give only the total; the first two take a band. The
 * alignment maximises, and traces its path back through a full table. None of them looks for NaNs.
 */
#include <gridpath.h>
#include <math.h>
#include <stdlib.h>

static float least(float a, float b) {
    return a < b ? a : b;
}

static const float *row_of(const gridpath_task *task, size_t row) {
    return (const float *)task->cells + row * (task->stride ? task->stride : task->cols);
}

static gridpath_status maze(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    size_t cols = task->cols;
    float *totals = malloc(cols * sizeof *totals), left = 0;
    if (!totals)
        return GRIDPATH_NO_MEMORY;
    for (size_t col = 0; col < cols; col++)
        totals[col] = left += row_of(task, 0)[col];
    for (size_t row = 1; row < task->rows; row++) {
        const float *cells = row_of(task, row);
        float diagonal = left = INFINITY;
        for (size_t col = 0; col < cols; col++) {
            float above = totals[col];
            totals[col] = left = least(least(diagonal, above), left) + cells[col];
            diagonal = above;
        }
    }
    answer->real_total = left;
    free(totals);
    return GRIDPATH_OK;
}

static gridpath_status banded_maze(const gridpath_task *task, const gridpath_rules *rules,
                                   gridpath_answer *answer, void *state) {
    if (!rules->has_band)
        return maze(task, answer, state);
    size_t rows = task->rows, cols = task->cols;
    size_t behind = rules->band + (rows > cols ? rows - cols : 0);
    size_t ahead = rules->band + (cols > rows ? cols - rows : 0);
    /* Column c is at c + 1, so that the first column has a diagonal neighbour too. */
    float *totals = calloc(cols + 1, sizeof *totals), left = 0;
    if (!totals)
        return GRIDPATH_NO_MEMORY;
    for (size_t col = 1; col <= cols; col++)
        totals[col] = INFINITY;
    for (size_t row = 0; row < rows; row++) {
        const float *cells = row_of(task, row);
        size_t first = row > behind ? row - behind : 0;
        size_t end = row + ahead < cols ? row + ahead + 1 : cols;
        float diagonal = totals[first];
        totals[first] = left = INFINITY;
        for (size_t col = first; col < end; col++) {
            float above = totals[col + 1];
            totals[col + 1] = left = least(least(diagonal, above), left) + cells[col];
            diagonal = above;
        }
    }
    answer->real_total = left;
    free(totals);
    return GRIDPATH_OK;
}

static gridpath_status seam(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    size_t cols = task->cols;
    float *memory = calloc(2 * (cols + 2), sizeof *memory), best = INFINITY;
    if (!memory)
        return GRIDPATH_NO_MEMORY;
    float *from = memory, *to = memory + cols + 2;
    from[0] = to[0] = from[cols + 1] = to[cols + 1] = INFINITY;
    for (size_t row = 0; row < task->rows; row++) {
        const float *cells = row_of(task, row);
        for (size_t col = 0; col < cols; col++)
            to[col + 1] = least(least(from[col], from[col + 1]), from[col + 2]) + cells[col];
        float *newest = to;
        to = from;
        from = newest;
    }
    for (size_t col = 1; col <= cols; col++)
        best = least(best, from[col]);
    answer->real_total = best;
    free(memory);
    return GRIDPATH_OK;
}

static gridpath_status alignment(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    size_t rows = task->rows, cols = task->cols;
    if (cols > rows)
        return GRIDPATH_NO_PATH;
    float *table = malloc(rows * cols * sizeof *table);
    if (!table)
        return GRIDPATH_NO_MEMORY;
    for (size_t col = 0; col < cols; col++)
        table[col] = col ? -INFINITY : row_of(task, 0)[0];
    for (size_t row = 1; row < rows; row++) {
        const float *cells = row_of(task, row), *above = table + (row - 1) * cols;
        float *totals = table + row * cols;
        totals[0] = above[0] + cells[0];
        for (size_t col = 1; col < cols; col++)
            totals[col] = (above[col - 1] > above[col] ? above[col - 1] : above[col]) + cells[col];
    }
    answer->real_total = table[rows * cols - 1];
    for (size_t row = rows, col = cols - 1; answer->path && row-- > 0;) {
        answer->path[row] = (gridpath_position){(uint32_t)row, (uint32_t)col};
        col -= row && col && table[(row - 1) * cols + col - 1] > table[(row - 1) * cols + col];
        answer->length = rows;
    }
    free(table);
    return GRIDPATH_OK;
}

GRIDPATH_KERNELS({"plain", GRIDPATH_MAZE, .goal = GRIDPATH_MIN, .type = GRIDPATH_F32,
                  .takes = GRIDPATH_TAKES_BAND, .solve_by = banded_maze},
                 {"plain", GRIDPATH_DTW, .type = GRIDPATH_F32, .takes = GRIDPATH_TAKES_BAND,
                  .solve_by = banded_maze},
                 {"plain", GRIDPATH_SEAM, .goal = GRIDPATH_MIN, .type = GRIDPATH_F32,
                  .solve = seam},
                 {"plain", GRIDPATH_ALIGNMENT, .type = GRIDPATH_F32, .solve = alignment,
                  .gives = GRIDPATH_GIVES_TOTAL | GRIDPATH_GIVES_PATH})
