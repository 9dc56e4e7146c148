/* Computes the cells for banded.c when the input is two series. Each cell is the distance between a
 * frame (one time step) of each series. A slab is a group of grid lines, and one call covers a
 * range of columns on all of them.
 *
 * When each frame has many values, this is nearly all of the work, and it is done as in a matrix
 * product. The sums of a block of cells stay in registers, so each value that is loaded serves
 * several cells. Every cell still adds its terms in order, and so has the same bits on every
 * CPU. */
#pragma once

#include "banded_cells.h"

#if REAL_BITS
/* The shape of a block of distances, in lines and vectors. Its sums fill half of the registers. */
enum {
    BLOCK_LINES = VECTOR_BYTES == 64 ? 8 : 4,
    BLOCK_VECTORS = 2,
    BLOCK_WIDTH = BLOCK_VECTORS * NUMBERS
};
_Static_assert(HEIGHT % BLOCK_LINES == 0 && (int)BLOCK_WIDTH <= (int)SERIES_MARGIN &&
                   HEIGHT + RUN_STEPS + 2 * BLOCK_WIDTH <= (int)COMPUTED_WIDTH,
               "blocks fit the slab and the margin, and a run fits the room");

/* Returns one dimension's contribution to a distance, as term_of() does. If the index `vector` is
 * odd, x - y is computed as a fused y * -1 + x, which is bit-identical. On AMD CPUs this moves work
 * from the busy adders to the half-idle multipliers. */
ALWAYS_INLINE numbers block_term(unsigned metric, size_t vector, numbers x, numbers y) {
#ifdef vec_multiply_add
    numbers minus_one = all_equal_to(-1);
    __asm__("" : "+v"(minus_one)); /* or the compiler would turn this back into a subtraction */
    if (metric != GRIDPATH_COSINE && vector % 2)
        return term_of(metric, vec_multiply_add(y, minus_one, x), all_equal_to(0));
#endif
    (void)vector;
    return term_of(metric, x, y);
}

/* Computes one block of distances into `to`. `frames` has the frame for each of the block's lines,
 * and `others` points to the other series at the block's first position. */
ALWAYS_INLINE void compute_sums(unsigned metric, const ready_pair *pair,
                                const number *const *frames, const number *others,
                                number *restrict to) {
    const size_t dims = pair->dims, pitch = pair->pitch;
    numbers sums[BLOCK_LINES][BLOCK_VECTORS];
    UNROLLED
    for (size_t i = 0; i < BLOCK_LINES * BLOCK_VECTORS; i++) {
        const size_t line = i / BLOCK_VECTORS, v = i % BLOCK_VECTORS;
        sums[line][v] =
            term_of(metric, all_equal_to(frames[line][0]), load_numbers(others + v * NUMBERS));
    }
    others += pitch;
    UNROLLED_TWICE
    for (size_t k = 1; k < dims; k++, others += pitch) {
        UNROLLED
        for (size_t i = 0; i < BLOCK_LINES * BLOCK_VECTORS; i++) {
            const size_t line = i / BLOCK_VECTORS, v = i % BLOCK_VECTORS;
            sums[line][v] += block_term(metric, v, all_equal_to(frames[line][k]),
                                        load_numbers(others + v * NUMBERS));
        }
    }
    UNROLLED
    for (size_t i = 0; i < BLOCK_LINES * BLOCK_VECTORS; i++) {
        const size_t line = i / BLOCK_VECTORS, v = i % BLOCK_VECTORS;
        const numbers cells =
            cell_of_sum(metric, sums[line][v], frames[line] + dims, others + v * NUMBERS);
        memcpy(to + line * COMPUTED_WIDTH + v * NUMBERS, &cells, sizeof cells);
    }
}

/* Returns the address, in the buffer of distances, of position `at` on the slab's line `depth`.
 * Lines start only COMPUTED_WIDTH apart, however long they are. So a line's later cells overwrite
 * the next line's earlier cells, which have been used by then, and nothing has to be moved. */
ALWAYS_INLINE number *computed_cell(const banded_lines *work, size_t depth, int64_t at) {
    INVARIANT(at >= -COMPUTED_WIDTH && at <= (int64_t)work->plane->task.cols + HEIGHT);
    return (number *)work->computed + (depth + 1) * COMPUTED_WIDTH + at;
}

/* Computes the distances at `positions` on the slab's lines, skipping blocks outside the band. */
ALWAYS_INLINE void compute_positions(unsigned metric, const banded_lines *work, range positions) {
    const ready_pair *pair = work->plane->pair;
    for (size_t depth = 0; depth < work->count; depth += BLOCK_LINES) {
        /* If fewer than BLOCK_LINES lines are left, the last one is repeated to fill the block. */
        const size_t first = work->first + depth,
                     last = work->first + min_size(depth + BLOCK_LINES, work->count) - 1;
        const number *frames[BLOCK_LINES];
        UNROLLED
        for (size_t i = 0; i < BLOCK_LINES; i++)
            frames[i] = (const number *)pair->of_lines +
                        min_size(first + i, last) * ready_size(metric, pair->dims);
        const size_t start = open_stretch(work->plane, first).start / BLOCK_WIDTH * BLOCK_WIDTH;
        const int64_t end = min64(positions.high, (int64_t)open_stretch(work->plane, last).end);
        for (int64_t at = max64(positions.low, (int64_t)start); at < end; at += BLOCK_WIDTH)
            compute_sums(metric, pair, frames, (const number *)pair->of_positions + at,
                         computed_cell(work, depth, at));
    }
}

NEVER_INLINE void compute_stretch(const banded_lines *work, range positions) {
    SPECIALISE(compute_positions, 3, (unsigned)work->plane->pair->metric, work, positions);
}

/* Fills self->tile with the transposed distances that the steps of `run` need. Cells outside the
 * band may get garbage, which close_cells() then replaces. */
static void load_computed(banded_wave *self, run_steps run, size_t likely_end) {
    const int64_t at = (int64_t)self->window.start + run.first,
                  needed_end = at + (int64_t)run.steps;
    if (needed_end > self->computed_end) {
        /* Compute ahead as far as `likely_end`, but not so far as to overwrite this run's cells. */
        const int64_t start = (at - (HEIGHT - 1)) & -BLOCK_WIDTH,
                      wanted = max64(needed_end, (int64_t)likely_end) + BLOCK_WIDTH - 1,
                      end = min64(wanted, start + COMPUTED_WIDTH) & -BLOCK_WIDTH;
        compute_stretch(self->work, (range){max64(self->computed_end, start), end});
        self->computed_end = end;
    }
    NOT_UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        const lane_rows rows = {(const uint8_t *)computed_cell(self->work, k, at - (int64_t)k),
                                STRIPES * (COMPUTED_WIDTH - 1) * sizeof(number), LANES - 1};
        transpose_spans(rows, false, run.steps * sizeof(number), &self->tile[0][k], STRIPES);
    }
}
#endif
