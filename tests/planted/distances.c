/* A right edit distance, whose speed on each kind of pair is chosen by a macro. It keeps no state.
 * The same file, with no macro, serves as its reference. */
#include <gridpath.h>
#include <stdbool.h>
#include <stdlib.h>

#ifndef TRIMS /* skip the start and the end that the two sequences share */
#define TRIMS 0
#endif
#ifndef TRIES_BAND /* first look near the diagonal, which is enough for near copies */
#define TRIES_BAND 0
#endif
#ifndef SQUARES /* do as much work as if both sequences were as long as the longer */
#define SQUARES 0
#endif

void fake_clock_spend(size_t nanoseconds) __attribute__((weak)); /* see commands/fake_clock.c */

enum { MAX_SIDE = 4000, BAND = 48, FAR = 1 << 20 };

static int least(int a, int b) {
    return a < b ? a : b;
}

/* The fewest edits on a path that stays within `band` of the diagonal. */
static int edits(const uint8_t *x, int rows, const uint8_t *y, int cols, int band) {
    volatile int row[MAX_SIDE + 1];
    for (int j = 0; j <= cols; j++)
        row[j] = j <= band ? j : FAR;
    for (int i = 1; i <= rows; i++) {
        int first = i > band ? i - band : 1, diagonal = row[first - 1];
        int before = row[first - 1] = i > band ? FAR : i;
        for (int j = first; j <= least(cols, i + band); j++) {
            int above = row[j];
            row[j] = before = least(diagonal + (x[i - 1] != y[j - 1]), 1 + least(above, before));
            diagonal = above;
        }
    }
    if (fake_clock_spend)
        fake_clock_spend(1000 + (size_t)rows * (size_t)least(cols, 2 * band + 1));
    return row[cols];
}

static gridpath_status distance(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    const gridpath_pair *pair = task->cells;
    const uint8_t *x = pair->x, *y = pair->y;
    int rows = (int)task->rows, cols = (int)task->cols;
    for (; TRIMS && rows && cols && *x == *y; x++, y++)
        rows--, cols--;
    while (TRIMS && rows && cols && x[rows - 1] == y[cols - 1])
        rows--, cols--;
    answer->total = TRIES_BAND && abs(rows - cols) <= BAND ? edits(x, rows, y, cols, BAND) : FAR;
    int repeats = SQUARES && rows && cols > rows ? cols / rows : 1;
    for (bool is_known = answer->total <= BAND; !is_known && repeats > 0; repeats--)
        answer->total = edits(x, rows, y, cols, MAX_SIDE);
    return GRIDPATH_OK;
}

GRIDPATH_KERNELS({.name = "distance",
                  .problem = GRIDPATH_CUSTOM,
                  .solve = distance,
                  .max_dims = 1,
                  .max_side = MAX_SIDE})
