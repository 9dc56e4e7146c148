/* Textbook C loops for the grid problems and DTW, which the library is timed against. This file is
 * compiled twice, with REAL_BITS set to 32 for float and to 64 for double. */
#include "plain.h"

#include <math.h>

#if REAL_BITS == 32
typedef float real;
#define TYPED(name) name##_f32
#else
typedef double real;
#define TYPED(name) name##_f64
#endif

static real least(real a, real b) {
    return a < b ? a : b;
}

/* Fills one row of the table from the row above. target_clones lets the compiler vectorise it for
 * this CPU, as a user's -march=native build would. */
#ifdef __x86_64__
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
static void
TYPED(fill_row)(gridpath_problem problem, size_t row, size_t cols, const real *cells,
                const real *above, real *totals) {
    real left = totals[0] = above[0] + cells[0];
    if (problem == GRIDPATH_MAZE) {
        for (size_t col = 1; col < cols; col++)
            totals[col] = left = least(least(above[col - 1], above[col]), left) + cells[col];
    } else if (problem == GRIDPATH_LATTICE || (problem == GRIDPATH_HONEYCOMB && row % 2)) {
        for (size_t col = 1; col < cols; col++)
            totals[col] = left = least(above[col], left) + cells[col];
    } else if (problem == GRIDPATH_HONEYCOMB) {
        left = totals[0] = INFINITY;
        for (size_t col = 1; col < cols; col++)
            totals[col] = left = least(above[col - 1], left) + cells[col];
    } else if (problem == GRIDPATH_ALIGNMENT) {
        for (size_t col = 1; col < cols; col++)
            totals[col] = least(above[col - 1], above[col]) + cells[col];
    } else {
        totals[0] = least(above[0], above[1]) + cells[0];
        for (size_t col = 1; col + 1 < cols; col++)
            totals[col] = least(least(above[col - 1], above[col]), above[col + 1]) + cells[col];
        totals[cols - 1] = least(above[cols - 2], above[cols - 1]) + cells[cols - 1];
    }
}

static void fill_goldmine(size_t side, const real *cells, real *totals) {
    for (size_t row = 0; row < side; row++)
        totals[row * side] = cells[row * side];
    for (size_t col = 1; col < side; col++)
        for (size_t row = 0, at = col; row < side; row++, at += side) {
            real best = totals[at - 1];
            best = row > 0 ? least(best, totals[at - 1 - side]) : best;
            best = row + 1 < side ? least(best, totals[at - 1 + side]) : best;
            totals[at] = best + cells[at];
        }
}

static real least_of(const real *totals, size_t count, size_t pitch) {
    real best = INFINITY;
    for (size_t at = 0; at < count; at++)
        best = least(best, totals[at * pitch]);
    return best;
}

double TYPED(plain_table)(const gridpath_task *task, bool rolls, void *totals) {
    const real *cells = task->cells;
    real *table = totals, *last = table;
    size_t cols = task->cols;
    if (task->problem == GRIDPATH_GOLDMINE) {
        fill_goldmine(cols, cells, table);
        return least_of(table + cols - 1, cols, cols);
    }
    table[0] = cells[0];
    for (size_t col = 1; col < cols; col++)
        table[col] = task->problem == GRIDPATH_SEAM        ? cells[col]
                     : task->problem == GRIDPATH_ALIGNMENT ? INFINITY
                                                           : table[col - 1] + cells[col];
    for (size_t row = 1; row < task->rows; row++) {
        const real *above = last;
        last = table + (rolls ? row % 2 : row) * cols;
        TYPED(fill_row)(task->problem, row, cols, cells + row * cols, above, last);
    }
    return task->problem == GRIDPATH_SEAM ? least_of(last, cols, 1) : last[cols - 1];
}

double TYPED(plain_dtw)(const void *x, size_t rows, const void *y, size_t cols, size_t band,
                        void *room) {
    size_t behind = band + (rows > cols ? rows - cols : 0),
           ahead = band + (cols > rows ? cols - rows : 0);
    real *above = room, *totals = above + cols + 1; /* column c is at index c + 1 */
    for (size_t at = 0; at <= cols; at++)
        above[at] = totals[at] = INFINITY;
    above[0] = 0;
    for (size_t row = 0; row < rows; row++) {
        size_t first = row > behind ? row - behind : 0,
               end = row + ahead < cols ? row + ahead + 1 : cols;
        real value = ((const real *)x)[row], left = totals[first] = INFINITY;
        for (size_t col = first; col < end; col++) {
            real gap = value - ((const real *)y)[col];
            totals[col + 1] = left = least(least(above[col], above[col + 1]), left) + gap * gap;
        }
        real *newest = totals;
        totals = above;
        above = newest;
    }
    return above[cols];
}
