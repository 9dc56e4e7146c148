/* Checks gridpath_dtw_matrix, the DTW of many pairs of series, against one call per pair. */
#include "matrix_check.h"

#include "inputs/grids/band.h"
#include "inputs/grids/pair.h"

#include <float.h>
#include <math.h>

#include <stdlib.h>

/* MOST_SERIES is more than the widest SIMD vector has lanes. MOST_VALUES, the most values in one
 * series, is small to keep the fuzzer quick. */
enum { MOST_SERIES = 36, MOST_VALUES = 96 };

typedef struct {
    gridpath_series items[MOST_SERIES];
    size_t count;
} series_list;

/* Returns a random slice of the series, sometimes rescaled. Each slice is a separate allocation, so
 * that ASan catches a read past its end. */
static gridpath_series slice_of(const grid *whole, size_t frames, rng *random) {
    size_t first = random_below(random, whole->rows - frames + 1) * whole->cols;
    int limit = (whole->type == GRIDPATH_F32 ? FLT_MAX_EXP : DBL_MAX_EXP) / 2;
    int exponent = random_below(random, 8) ? 0 : random_between(random, -limit - 8, limit);
    grid slice = grid_new((shape){frames, whole->cols}, whole->type);
    for (size_t i = 0; i < cell_count(&slice); i++) {
        double scaled = rounded_to(slice.type, ldexp(cell_at(whole, first + i), exponent));
        set_cell(&slice, i, isfinite(scaled) ? scaled : 0);
    }
    return (gridpath_series){slice.cells, frames};
}

static series_list slices_of(const grid *pair, series_id which, rng *random) {
    const grid whole = series_of(pair, which);
    series_list list = {.count = random_magnitude(random, MOST_SERIES)};
    /* Sometimes give all the series one length, since the library has a separate path for that. */
    const size_t most = smaller(whole.rows, larger(MOST_VALUES / whole.cols, 1)),
                 common = random_below(random, 3) ? 0 : 1 + random_below(random, most);
    for (size_t i = 0; i < list.count; i++)
        list.items[i] = slice_of(&whole, common ? common : random_magnitude(random, most), random);
    return list;
}

static void free_slices(const series_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free((void *)list->items[i].values);
}

/* Returns the expected total for x and y, from gridpath_solve, or NaN if they are invalid. */
static double single_total(const grid *pair, gridpath_series x, gridpath_series y) {
    gridpath_pair series = {pair->type, pair->frames.metric, x.values, y.values, pair->frames.dims};
    gridpath_task task = {
        GRIDPATH_DTW, GRIDPATH_MIN, GRIDPATH_PAIR, &series, x.frames, y.frames, 0};
    gridpath_rules rules = *gridpath_problem_rules(GRIDPATH_DTW);
    set_band(&rules, pair->band);
    gridpath_answer best = {0};
    gridpath_status status = gridpath_solve(&task, &rules, &best);
    return status == GRIDPATH_OK        ? best.real_total
           : status == GRIDPATH_NO_PATH ? HUGE_VAL
                                        : (double)NAN;
}

void check_matrix(const grid *pair, uint64_t seed, verdict *outcome) {
    rng random = {seed};
    const series_list xs = slices_of(pair, SERIES_X, &random);
    const series_list others = slices_of(pair, SERIES_Y, &random);
    const series_list *ys = random_below(&random, 3) ? &others : &xs;
    const gridpath_batch batch = {pair->type,        pair->frames.metric,
                                  pair->frames.dims, pair->band.is_set,
                                  pair->band.radius, xs.items,
                                  xs.count,          ys == &xs ? NULL : ys->items,
                                  ys->count};
    grid totals = grid_new((shape){xs.count, ys->count}, pair->type);
    gridpath_status status = gridpath_dtw_matrix(&batch, totals.cells, 0), wanted = GRIDPATH_OK;
    for (size_t i = 0; i < cell_count(&totals); i++) {
        double right = single_total(pair, xs.items[i / ys->count], ys->items[i % ys->count]);
        double given = cell_at(&totals, i);
        wanted = isnan(right) ? GRIDPATH_INVALID : wanted;
        if (status == GRIDPATH_OK && (given != right || !signbit(given) != !signbit(right)))
            set_fault(outcome, FAULT_WRONG_TOTAL,
                      "it gave %a for series of %zu and %zu frames, and the single call %a", given,
                      xs.items[i / ys->count].frames, ys->items[i % ys->count].frames, right);
    }
    if (status != wanted)
        set_fault(outcome, FAULT_WRONG_STATUS, "it gave status %d, and the single calls %d",
                  (int)status, (int)wanted);
    grid_free(&totals);
    free_slices(&xs);
    free_slices(&others);
}
