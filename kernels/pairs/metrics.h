/* The four metrics for the distance between two frames (elements of a series), vectorised.
 * Operations are done in the order that gridpath.h specifies, so results are bit-identical at every
 * vector width. */
#pragma once

#include "basics/inlining.h"
#include "basics/number.h"
#include "pair.h"

#include <string.h>

#if REAL_BITS
/* Files outside simd/ use 16-byte vectors, which every 64-bit CPU has. */
#ifndef VECTOR_BYTES
#define VECTOR_BYTES 16
#endif

typedef number numbers __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int32_t number_bits __attribute__((vector_size(VECTOR_BYTES)));
enum { NUMBERS = sizeof(numbers) / sizeof(number) };

ALWAYS_INLINE numbers load_numbers(const number *from) {
    numbers values;
    memcpy(&values, from, sizeof values);
    return values;
}

/* Returns a vector with `value` in every lane. Subtracting zero keeps the sign of a zero, and so
 * compiles to a plain broadcast. */
ALWAYS_INLINE numbers all_equal_to(number value) {
    return value - (numbers){0};
}

ALWAYS_INLINE number root_of(number value) {
    return REAL_BITS == 32 ? (number)__builtin_sqrtf((float)value)
                           : (number)__builtin_sqrt((double)value);
}

ALWAYS_INLINE numbers roots_of(numbers values) {
    number lanes[NUMBERS];
    memcpy(lanes, &values, sizeof values);
    VECTORISED
    for (size_t i = 0; i < NUMBERS; i++)
        lanes[i] = root_of(lanes[i]);
    return load_numbers(lanes);
}

ALWAYS_INLINE bool all_are_set(number_bits mask) {
    int32_t all = -1;
    for (size_t i = 0; i < sizeof mask / sizeof mask[0]; i++)
        all &= mask[i];
    return all != 0;
}

ALWAYS_INLINE numbers magnitudes_of(numbers values) {
    return (numbers)((number_bits)values & ~(number_bits)all_equal_to((number)-0.0));
}

ALWAYS_INLINE numbers at_least(number least, const number *values) {
    number lanes[NUMBERS];
    VECTORISED
    for (size_t i = 0; i < NUMBERS; i++)
        lanes[i] = larger(least, values[i]);
    return load_numbers(lanes);
}

/* Returns one dimension's contribution to the distance between frames x and y. */
ALWAYS_INLINE numbers term_of(unsigned metric, numbers x, numbers y) {
    if (metric == GRIDPATH_COSINE)
        return x * y;
    if (metric == GRIDPATH_CITYBLOCK)
        return magnitudes_of(x - y);
    return (x - y) * (x - y);
}

/* Turns a sum over dimensions into the distance. Only the cosine metric reads `x_end` and `y_end`.
 * They point just past each frame's values, where normalise_frames() stores a threshold. The
 * distance is 0 if the sum reaches both thresholds. */
ALWAYS_INLINE numbers cell_of_sum(unsigned metric, numbers sum, const number *x_end,
                                  const number *y_end) {
    if (metric == GRIDPATH_COSINE)
        return (numbers)((number_bits)(1 - sum) & (number_bits)(sum < at_least(*x_end, y_end)));
    return metric == GRIDPATH_EUCLIDEAN ? roots_of(sum) : sum;
}

/* A block is SUMS vectors of cells. Accumulating them together hides the latency of each addition.
 * Two blocks are computed at once while the line has enough cells left. */
enum { SUMS = 4, BLOCK_CELLS = SUMS * NUMBERS };
_Static_assert((int)BLOCK_CELLS <= (int)SERIES_MARGIN, "a block ends within the margin");

ALWAYS_INLINE void compute_blocks(unsigned metric, size_t blocks, const ready_pair *pair,
                                  size_t line, size_t start, number *restrict to) {
    size_t dims = pair->dims, pitch = pair->pitch;
    const number *frame = (const number *)pair->of_lines + line * ready_size(metric, dims);
    const number *others = (const number *)pair->of_positions + start;
    numbers sums[2 * SUMS];
    UNROLLED
    for (size_t i = 0; i < blocks * SUMS; i++)
        sums[i] = term_of(metric, all_equal_to(frame[0]), load_numbers(others + i * NUMBERS));
    others += pitch;
    for (size_t k = 1; k < dims; k++, others += pitch) {
        UNROLLED
        for (size_t i = 0; i < blocks * SUMS; i++)
            sums[i] += term_of(metric, all_equal_to(frame[k]), load_numbers(others + i * NUMBERS));
    }
    UNROLLED
    for (size_t i = 0; i < blocks * SUMS; i++) {
        numbers cells = cell_of_sum(metric, sums[i], frame + dims, others + i * NUMBERS);
        memcpy(to + i * NUMBERS, &cells, sizeof cells);
    }
}

ALWAYS_INLINE void compute_cells_by(unsigned metric, const ready_pair *pair, size_t line,
                                    size_t start, size_t count, number *restrict to) {
    size_t done = 0;
    for (; done + BLOCK_CELLS < count; done += (size_t)2 * BLOCK_CELLS)
        compute_blocks(metric, 2, pair, line, start + done, to + done);
    if (done < count)
        compute_blocks(metric, 1, pair, line, start + done, to + done);
}

/* Computes `count` distances of a line, from position `start` on, into `to`. It writes whole
 * blocks, so `to` needs room for up to BLOCK_CELLS more entries, which receive garbage. */
static inline void compute_cells(const ready_pair *pair, size_t line, size_t start, size_t count,
                                 number *to) {
    SPECIALISE(compute_cells_by, 3, (unsigned)pair->metric, pair, line, start, count, to);
}

/* Gathers value k of each of NUMBERS frames into one vector. */
ALWAYS_INLINE numbers values_at(const number *const *frames, size_t k) {
    numbers values = {0};
    UNROLLED
    for (size_t i = 0; i < NUMBERS; i++)
        values[i] = frames[i][k];
    return values;
}

ALWAYS_INLINE numbers sums_of_squares(const number *const *frames, size_t dims, numbers scales) {
    numbers sums = {0};
    for (size_t k = 0; k < dims; k++)
        sums += (values_at(frames, k) * scales) * (values_at(frames, k) * scales);
    return sums;
}

/* Limits for computing a frame's norm safely. A sum of squares below LEAST_SQUARES may have lost
 * digits to underflow, so the frame is multiplied by RESCALE, after which no square is subnormal.
 * If the sum overflows, the frame is divided by RESCALE, which brings its largest squares into
 * range. */
#define LEAST_SQUARES ((number)(REAL_BITS == 32 ? 0x1p-80 : 0x1p-800))
#define RESCALE ((number)(REAL_BITS == 32 ? 0x1p100 : 0x1p600))

/* Divides NUMBERS frames by their norms, with a frame in each lane, and writes value k of frame i
 * to to[i][k * pitch].
 *
 * One more value, the threshold, follows each frame: its dot product with itself, capped at 1.
 * Rounding can leave that below 1. The cosine distance of two frames is taken as 0 if their dot
 * product reaches both thresholds. So equal frames give 0, and no distance is negative. */
ALWAYS_INLINE void normalise_frames(const number *const *frames, size_t dims, number *const *to,
                                    size_t pitch) {
    numbers scales = all_equal_to(1), squares = sums_of_squares(frames, dims, scales),
            with_itself = {0};
    if (!all_are_set((number_bits)(squares >= LEAST_SQUARES) &
                     (number_bits)(squares < (number)INFINITY))) {
        for (size_t i = 0; i < NUMBERS; i++)
            scales[i] = isinf(squares[i]) ? 1 / RESCALE : squares[i] < LEAST_SQUARES ? RESCALE : 1;
        squares = sums_of_squares(frames, dims, scales);
        for (size_t i = 0; i < NUMBERS; i++) /* a frame of zeros stays as it is */
            squares[i] = squares[i] > 0 ? squares[i] : 1;
    }
    const numbers norms = roots_of(squares);
    for (size_t k = 0; k < dims; k++) {
        const numbers units = values_at(frames, k) * scales / norms;
        with_itself += units * units;
        UNROLLED
        for (size_t i = 0; i < NUMBERS; i++)
            to[i][k * pitch] = units[i];
    }
    for (size_t i = 0; i < NUMBERS; i++)
        to[i][dims * pitch] = with_itself[i] < 1 ? with_itself[i] : 1;
}

/* Copies `count` frames, and normalises them if the metric is cosine. Value k of frame n goes to
 * to[n * frame_pitch + k * pitch], for each k below ready_size(). */
ALWAYS_INLINE void copy_frames(gridpath_metric metric, const number *frames, size_t count,
                               size_t dims, number *to, size_t frame_pitch, size_t pitch) {
    for (size_t first = 0; first < count; first += NUMBERS) {
        /* If fewer than NUMBERS frames are left, the last one is repeated to fill the vector. */
        const number *sources[NUMBERS];
        number *places[NUMBERS];
        UNROLLED
        for (size_t i = 0; i < NUMBERS; i++) {
            sources[i] = frames + min_size(first + i, count - 1) * dims;
            places[i] = to + min_size(first + i, count - 1) * frame_pitch;
        }
        if (metric == GRIDPATH_COSINE)
            normalise_frames(sources, dims, places, pitch);
        for (size_t k = 0; metric != GRIDPATH_COSINE && k < dims; k++) {
            UNROLLED
            for (size_t i = 0; i < NUMBERS; i++)
                places[i][k * pitch] = sources[i][k];
        }
    }
}

/* Whether every value lies strictly between -limit and limit. A NaN does not. */
static inline bool all_within(const number *values, size_t count, number limit) {
    number_bits within = ~(number_bits){0};
    size_t at = 0;
    for (; at + NUMBERS <= count; at += NUMBERS)
        within &= (number_bits)(magnitudes_of(load_numbers(values + at)) < limit);
    bool all = all_are_set(within);
    for (; at < count; at++)
        all &= values[at] < limit && values[at] > -limit;
    return all;
}
#endif
