/* The four metrics, on vectors of cells. The order of every operation is the one that gridpath.h
 * states, so each lane has the same bits whatever the width of the vector. */
#pragma once

#include "basics/inlining.h"
#include "basics/number.h"
#include "pair.h"

#include <string.h>

#if REAL_BITS
/* Outside the sweeps, vectors have the width that every 64-bit CPU has. */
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

/* Subtracting zero keeps the sign of a zero, and so compiles to a plain broadcast. */
ALWAYS_INLINE numbers all_equal_to(number value) {
    return value - (numbers){0};
}

ALWAYS_INLINE number root_of(number value) {
    return REAL_BITS == 32 ? (number)__builtin_sqrtf((float)value)
                           : (number)__builtin_sqrt((double)value);
}

ALWAYS_INLINE numbers magnitudes_of(numbers values) {
    return (numbers)((number_bits)values & ~(number_bits)all_equal_to((number)-0.0));
}

/* What one dimension adds to a cell's sum. */
ALWAYS_INLINE numbers term_of(unsigned metric, numbers x, numbers y) {
    if (metric == GRIDPATH_COSINE)
        return x * y;
    if (metric == GRIDPATH_CITYBLOCK)
        return magnitudes_of(x - y);
    return (x - y) * (x - y);
}

ALWAYS_INLINE numbers cell_of_sum(unsigned metric, numbers sum) {
    if (metric == GRIDPATH_COSINE)
        return 1 - sum;
    if (metric != GRIDPATH_EUCLIDEAN)
        return sum;
    number lanes[NUMBERS];
    memcpy(lanes, &sum, sizeof sum);
    VECTORISED
    for (size_t i = 0; i < NUMBERS; i++)
        lanes[i] = root_of(lanes[i]);
    return load_numbers(lanes);
}

/* Several sums grow at once, so that none waits for its own last addition. */
enum { SUMS = 4, BLOCK_CELLS = SUMS * NUMBERS };
_Static_assert((int)BLOCK_CELLS <= (int)SERIES_MARGIN, "a block ends within the margin");

ALWAYS_INLINE void compute_cells_by(unsigned metric, const ready_pair *pair, size_t line,
                                    size_t start, size_t count, number *restrict to) {
    size_t dims = pair->dims, pitch = pair->pitch;
    const number *frame = (const number *)pair->of_lines + line * dims;
    for (size_t done = 0; done < count; done += BLOCK_CELLS) {
        const number *others = (const number *)pair->of_positions + start + done;
        numbers sums[SUMS] = {{0}};
        for (size_t k = 0; k < dims; k++, others += pitch) {
            UNROLLED
            for (size_t i = 0; i < SUMS; i++)
                sums[i] +=
                    term_of(metric, all_equal_to(frame[k]), load_numbers(others + i * NUMBERS));
        }
        UNROLLED
        for (size_t i = 0; i < SUMS; i++) {
            numbers cells = cell_of_sum(metric, sums[i]);
            memcpy(to + done + i * NUMBERS, &cells, sizeof cells);
        }
    }
}

/* Computes `count` cells of a line, from position `start` on. It writes whole blocks, and what
 * follows those cells in the last block means nothing. */
static inline void compute_cells(const ready_pair *pair, size_t line, size_t start, size_t count,
                                 number *to) {
    SPECIALISE(compute_cells_by, 3, (unsigned)pair->metric, pair, line, start, count, to);
}

static inline number sum_of_squares(const number *frame, size_t dims) {
    number sum = 0;
    for (size_t k = 0; k < dims; k++)
        sum += frame[k] * frame[k];
    return sum;
}

/* Copies a frame to every `pitch`th place of `to`, and under the cosine metric divides it by its
 * norm. Returns false if that norm is not finite. */
static inline bool copy_frame(gridpath_metric metric, const number *frame, size_t dims, number *to,
                              size_t pitch) {
    number squares = metric == GRIDPATH_COSINE ? sum_of_squares(frame, dims) : 0;
    number norm = squares > 0 ? root_of(squares) : 1;
    for (size_t k = 0; k < dims; k++)
        to[k * pitch] = metric == GRIDPATH_COSINE ? frame[k] / norm : frame[k];
    return isfinite(squares);
}

/* Whether every value lies strictly between -limit and limit. A NaN does not. */
static inline bool all_within(const number *values, size_t count, number limit) {
    number_bits within = ~(number_bits){0};
    size_t at = 0;
    for (; at + NUMBERS <= count; at += NUMBERS)
        within &= (number_bits)(magnitudes_of(load_numbers(values + at)) < limit);
    bool all = true;
    for (size_t i = 0; i < sizeof within / sizeof within[0]; i++)
        all &= within[i] != 0;
    for (; at < count; at++)
        all &= values[at] < limit && values[at] > -limit;
    return all;
}
#endif
