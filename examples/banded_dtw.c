/* Dynamic time warping of two series within a band, as it is usually written.
 * Try: gridpath check banded_dtw.c
 *      gridpath bench banded_dtw.c --band 50 --dims 3 */
#include <gridpath.h>
#include <math.h>
#include <stdlib.h>

static double squared_distance(const double *a, const double *b, size_t dims) {
    double sum = 0;
    for (size_t k = 0; k < dims; k++)
        sum += (a[k] - b[k]) * (a[k] - b[k]);
    return sum;
}

/* `totals` must have room for m + 1 doubles. The band is widened by the difference between n and
 * m. */
static double dtw(const double *x, size_t n, const double *y, size_t m, size_t dims, size_t band,
                  double *totals) {
    size_t left = band + (n > m ? n - m : 0), right = band + (m > n ? m - n : 0);
    for (size_t j = 0; j <= m; j++)
        totals[j] = j == 0 ? 0 : HUGE_VAL;
    for (size_t i = 0; i < n; i++) {
        size_t first = i > left ? i - left : 0, end = i + right < m ? i + right + 1 : m;
        double diagonal = totals[first], before = totals[first] = HUGE_VAL;
        for (size_t j = first; j < end; j++) {
            double up = totals[j + 1], best = diagonal < up ? diagonal : up;
            best = before < best ? before : best;
            before = totals[j + 1] = best + squared_distance(x + i * dims, y + j * dims, dims);
            diagonal = up;
        }
    }
    return totals[m];
}

/* The adapter through which gridpath calls dtw(). */
static gridpath_status solve(const gridpath_task *task, const gridpath_rules *rules,
                             gridpath_answer *answer, void *state) {
    (void)state;
    const gridpath_pair *pair = task->cells;
    double *totals = calloc(task->cols + 1, sizeof *totals);
    if (!totals)
        return GRIDPATH_NO_MEMORY;
    size_t band = rules->has_band ? rules->band : GRIDPATH_MAX_SIDE;
    answer->real_total = dtw(pair->x, task->rows, pair->y, task->cols, pair->dims, band, totals);
    free(totals);
    return GRIDPATH_OK;
}

GRIDPATH_KERNELS({.name = "banded",
                  .problem = GRIDPATH_DTW,
                  .type = GRIDPATH_F64,
                  .takes = GRIDPATH_TAKES_BAND,
                  .solve_by = solve,
                  .max_dims = 16})
