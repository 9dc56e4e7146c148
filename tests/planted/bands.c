/* Banded DTW in two rolling rows: once right, and then with one fault each. */
#include <gridpath.h>
#include <stdlib.h>

#define FAR (INT64_MAX / 2)

typedef enum {
    NO_FLAW,
    NARROW_LEFT,
    NARROW_RIGHT,
    WIDE_RIGHT,
    IGNORES_SIDES,
    STALE_TOTAL,
    DROPS_TAIL
} flaw;

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static gridpath_status warp(const gridpath_task *task, const gridpath_rules *rules,
                            gridpath_answer *answer, flaw planted) {
    int64_t rows = (int64_t)task->rows, cols = (int64_t)task->cols;
    int64_t band = rules->has_band ? rules->band : rows + cols;
    int64_t excess = planted == IGNORES_SIDES ? 0 : cols - rows;
    int64_t low = least(excess, 0) - band + (planted == NARROW_LEFT && band > 0);
    int64_t high = greatest(excess, 0) + band - (planted == NARROW_RIGHT && band > 0) +
                   (planted == WIDE_RIGHT);
    if (band > greatest(rows, cols) && rules->has_band)
        abort(); /* no entry meets a band longer than its longer side */

    /* Column c is at c + 1. */
    int64_t *memory = malloc(2 * (task->cols + 1) * sizeof *memory);
    if (!memory)
        return GRIDPATH_NO_MEMORY;
    int64_t *above = memory, *totals = memory + cols + 1;
    for (int64_t col = 0; col <= cols; col++)
        above[col] = totals[col] = FAR;
    above[0] = 0;
    for (int64_t row = 0; row < rows; row++) {
        const uint8_t *cells = (const uint8_t *)task->cells + (size_t)row * task->stride;
        int64_t first = least(greatest(row + low, 0), cols), end = least(row + high + 1, cols);
        if (planted == DROPS_TAIL && rules->has_band && first > 0 && end < cols &&
            end - first == 33)
            end--;
        if (planted != STALE_TOTAL || first == 0)
            totals[first] = FAR;
        for (int64_t col = first; col < end; col++)
            totals[col + 1] = least(least(above[col], above[col + 1]), totals[col]) + cells[col];
        int64_t *newest = totals;
        totals = above;
        above = newest;
    }
    answer->total = above[cols];
    free(memory);
    return GRIDPATH_OK;
}

#define KERNEL(name, planted)                                                                      \
    static gridpath_status name(const gridpath_task *task, const gridpath_rules *rules,            \
                                gridpath_answer *answer, void *state) {                            \
        (void)state;                                                                               \
        return warp(task, rules, answer, planted);                                                 \
    }

KERNEL(sound, NO_FLAW)
KERNEL(narrow_left, NARROW_LEFT)
KERNEL(narrow_right, NARROW_RIGHT)
KERNEL(wide_right, WIDE_RIGHT)
KERNEL(ignores_sides, IGNORES_SIDES)
KERNEL(stale_total, STALE_TOTAL)
KERNEL(drops_tail, DROPS_TAIL)

/* clang-format off */
#define ENTRY(function)                                                                            \
    {.name = #function, .problem = GRIDPATH_DTW, .max_side = 300, .takes = GRIDPATH_TAKES_BAND,    \
     .solve_by = (function)}
/* clang-format on */

GRIDPATH_KERNELS(
    ENTRY(sound), ENTRY(narrow_left), ENTRY(narrow_right), ENTRY(wide_right), ENTRY(ignores_sides),
    ENTRY(stale_total), ENTRY(drops_tail),
    {.name = "unbanded", .problem = GRIDPATH_DTW, .best = gridpath_best, .max_side = 300})
