/* Computes the DTW distances of one series x against a group of others, one in each lane (see
 * drivers/matrix.h).
 *
 * A block of COLUMNS columns is computed together from top to bottom, with its totals in registers.
 * Only its last column is stored, for the next block. The CPU overlaps several rows, so no
 * anti-diagonal order is needed. As elsewhere, totals are negated and maximised.
 *
 * A band's limits depend on the lengths, and so differ between lanes. If a row leaves the band in
 * some lane, a penalty is added to its cells: infinity outside the band, and 0 inside. */
#include "drivers/matrix.h"
#include "headroom.h"

#include "basics/rules.h"
#include "pairs/metrics.h"

#if REAL_BITS
enum { COLUMNS = 4 };
_Static_assert((int)COLUMNS <= (int)MOST_COLUMNS && (int)LANES <= (int)MOST_LANES,
               "a group has room");

typedef struct {
    size_t dims;
    const number *x;
    /* the frames for this block's columns, with one series in each lane */
    const numbers *y;
    vec *last_column; /* in: the totals left of this block; out: those of its last column */
    /* penalties[c - r] is added to the cell in row r and the block's column c */
    const numbers *penalties;
    vec above[COLUMNS], diagonal;
} column_block;

/* A pseudo-metric for sqeuclidean on one-dimensional series, which needs no loop over
 * dimensions. */
enum { SINGLE_VALUES = GRIDPATH_COSINE + 1 };

/* Computes a row's totals in the block's columns [first, end). The other columns must be outside
 * the band in every lane. */
ALWAYS_INLINE void sweep_row(unsigned metric, bool penalises, column_block *block, size_t row,
                             size_t first, size_t end) {
    size_t dims = metric == SINGLE_VALUES ? 1 : block->dims;
    size_t size = ready_size(metric, dims);
    const number *x = block->x + row * size;
    numbers sums[COLUMNS];
    UNROLLED
    for (size_t c = 0; c < COLUMNS; c++)
        sums[c] = term_of(metric, all_equal_to(x[0]), block->y[c * size]);
    for (size_t k = 1; k < dims; k++) {
        UNROLLED
        for (size_t c = 0; c < COLUMNS; c++)
            sums[c] += term_of(metric, all_equal_to(x[k]), block->y[c * size + k]);
    }
    vec left = first ? vec_splat(LANE_MIN) : block->last_column[row];
    vec diagonal = first ? block->above[first - 1] : block->diagonal;
    block->diagonal = left;
    UNROLLED
    for (size_t c = first; c < end; c++) {
        numbers cell =
            cell_of_sum(metric, sums[c], x + dims, (const number *)&block->y[c * size + dims]);
        if (penalises)
            cell += (block->penalties - row)[c];
        /* The total above enters the maximum last, since each row must wait for it. */
        vec best = vec_max(vec_max(diagonal, left), block->above[c]);
        diagonal = block->above[c];
        block->above[c] = left = vec_sub(best, (vec)cell);
    }
    block->last_column[row] = block->above[COLUMNS - 1];
}

ALWAYS_INLINE void sweep_rows(unsigned metric, bool penalises, column_block *block, range rows) {
    NOT_UNROLLED
    for (size_t row = (size_t)rows.low; row < (size_t)rows.high; row++)
        sweep_row(metric, penalises, block, row, 0, COLUMNS);
}

/* Computes `rows` of a block of columns. The rows [open.low, open.high) are inside the band in
 * every lane, so they skip the penalties. */
ALWAYS_INLINE void sweep_block(unsigned metric, column_block *block, range rows, range open) {
    NOT_UNROLLED
    for (int part = 0; part < 2; part++) {
        sweep_rows(metric, true, block,
                   part ? (range){open.high, rows.high} : (range){rows.low, open.low});
        if (part == 0)
            sweep_rows(metric, false, block, open);
    }
}

/* A faster sweep_block() for when all lanes have the same band. The band's edges are then triangles
 * above and below the rows `open`, so cells outside it are skipped, and no penalties are needed. */
ALWAYS_INLINE void sweep_slanted_block(column_block *block, range open) {
    UNROLLED
    for (size_t end = 1; end < COLUMNS; end++)
        sweep_row(SINGLE_VALUES, false, block, (size_t)open.low - COLUMNS + end, 0, end);
    sweep_rows(SINGLE_VALUES, false, block, open);
    UNROLLED
    for (size_t first = 1; first < COLUMNS; first++)
        sweep_row(SINGLE_VALUES, false, block, (size_t)open.high - 1 + first, first, COLUMNS);
}

static band_limits band_of_lane(const series_group *group, size_t rows, size_t lane_number) {
    return band_around(group->batch->has_band ? group->batch->band : (int64_t)GRIDPATH_MAX_SIDE,
                       rows, group->lengths[lane_number]);
}

/* Sets penalties[d], for d from diagonals.low to diagonals.high, to infinity in the lanes whose
 * band excludes diagonal d, and to 0 in the others. */
static void fill_penalties(const series_group *group, size_t rows, range diagonals,
                           vec *penalties) {
    vec low = {0}, high = {0}, infinity = vec_splat(to_lane(-NO_TOTAL, 0));
    for (size_t l = 0; l < LANES; l++) {
        low[l] = (lane)max64(band_of_lane(group, rows, l).low, diagonals.low);
        high[l] = (lane)min64(band_of_lane(group, rows, l).high, diagonals.high);
    }
    for (int64_t diagonal = diagonals.low; diagonal <= diagonals.high; diagonal++)
        penalties[diagonal] = ((low > (lane)diagonal) | (high < (lane)diagonal)) & infinity;
}

group_sweep SWEEP_NAME(group);
void SWEEP_NAME(group)(series_group *group, const void *x, size_t rows, void *totals) {
    size_t dims = group->batch->dims, longest = group->lengths[LANES - 1], finished = 0;
    unsigned metric = group->batch->metric == GRIDPATH_SQEUCLIDEAN && dims == 1
                          ? SINGLE_VALUES
                          : group->batch->metric;
    /* Both limits of a band rise with the length of y, so the first and last lanes are the
     * extremes. */
    band_limits shortest_band = band_of_lane(group, rows, 0),
                longest_band = band_of_lane(group, rows, LANES - 1);
    vec *last_column = group->scratch, *penalties = last_column + 2 * rows,
        none = vec_splat(LANE_MIN);
    if (group->batch->has_band && group->penalised_rows != rows)
        fill_penalties(group, rows,
                       (range){max64(shortest_band.low - COLUMNS, -(int64_t)rows),
                               min64(longest_band.high, (int64_t)longest) + COLUMNS},
                       penalties);
    group->penalised_rows = rows;
    for (size_t row = 0; row < rows; row++)
        last_column[row] = none;

    column_block block = {.dims = dims, .x = x, .last_column = last_column};
    for (int64_t col = 0; finished < group->count; col += COLUMNS) {
        range some = {max64(col - longest_band.high, 0),
                      min64(col + COLUMNS - shortest_band.low, (int64_t)rows)};
        range all = {min64(max64(col + COLUMNS - 1 - shortest_band.high, some.low), some.high), 0};
        all.high = max64(min64(col + 1 - longest_band.low, some.high), all.low);
        block.y = (const numbers *)group->values + (size_t)col * ready_size(metric, dims);
        block.penalties = (const numbers *)penalties + col;
        block.diagonal = some.low > 0 ? last_column[some.low - 1] : col > 0 ? none : vec_splat(0);
        for (size_t c = 0; c < COLUMNS; c++)
            block.above[c] = none;
        if (metric == SINGLE_VALUES && group->lengths[0] == longest &&
            all.low - some.low == COLUMNS - 1 && some.high - all.high == COLUMNS - 1 &&
            all.low < all.high)
            sweep_slanted_block(&block, all);
        else if (metric == SINGLE_VALUES)
            sweep_block(SINGLE_VALUES, &block, some, all);
        else
            SPECIALISE(sweep_block, 3, metric, &block, some, all);
        for (; finished < group->count && group->lengths[finished] <= (size_t)col + COLUMNS;
             finished++) {
            /* Select in a loop, since a variable index would keep `above` out of registers. */
            vec ends = none;
            UNROLLED
            for (size_t c = 0; c < COLUMNS; c++)
                ends = (size_t)col + c + 1 == group->lengths[finished] ? block.above[c] : ends;
            ((number *)totals)[finished] = 0 - ((numbers)ends)[finished];
        }
    }
}
#endif
