/* Why narrow lanes are exact.
 *
 * A lane holds total - base, with the base in 64 bits. One step gives each live lane the greatest
 * of some earlier totals, plus one cell. So if all totals that enter a run of n steps lie in
 * [low, high], and all gains in [least, most], every live total of the run lies in
 *
 *     [low + n * least, high + n * most],  where least <= 0 <= most.
 *
 * A run starts only if that range fits a lane, with its lower end placed at LANE_MIN. Then no live
 * lane wraps, and LANE_MIN can stand for what is off the plane: it never beats a live total. */
#pragma once

#include "cells.h"

/* 32-bit cells are assumed to lie in [-limit, limit), which the sweep verifies as it loads them. */
enum { WIDE_CELL_LIMIT = 1 << 23 };

typedef struct {
    int64_t low, high;
} range;

#define EMPTY_RANGE ((range){INT64_MAX, INT64_MIN})

ALWAYS_INLINE range range_with(range known, const int64_t *totals, size_t count) {
    for (size_t i = 0; i < count; i++) {
        known.low = min64(known.low, totals[i]);
        known.high = max64(known.high, totals[i]);
    }
    return known;
}

/* Chooses the base for a run of `steps`, or returns false if there is none. */
ALWAYS_INLINE bool find_base(unsigned variant, range totals, size_t steps, int64_t *base) {
    range gains = variant & WIDE_CELLS ? (range){-WIDE_CELL_LIMIT, WIDE_CELL_LIMIT}
                  : variant & NEGATED  ? (range){-UINT8_MAX, 0}
                                       : (range){0, UINT8_MAX};
    int64_t low = totals.low + (int64_t)steps * gains.low;
    int64_t high = totals.high + (int64_t)steps * gains.high;
    *base = low - LANE_MIN;
    return high - low <= (int64_t)LANE_MAX - LANE_MIN;
}

static inline bool fits_lane(int64_t total, int64_t base) {
    return total - base >= LANE_MIN && total - base <= LANE_MAX;
}

/* A 32-bit cell is within its limit if cell + limit, unsigned, is below 2 * limit. That is a power
 * of two, so these sums can be ORed together, from zero, and tested once by cells_kept_limit(). */
ALWAYS_INLINE vec note_magnitude(unsigned variant, vec evidence, vec cells) {
    if (variant & WIDE_CELLS)
        evidence |= vec_add(cells, vec_splat((lane)WIDE_CELL_LIMIT));
    return evidence;
}

ALWAYS_INLINE bool cells_kept_limit(vec evidence) {
    uint32_t bits = 0;
    for (size_t i = 0; i < LANES; i++)
        bits |= (unsigned_lane)evidence[i];
    return bits < 2 * WIDE_CELL_LIMIT;
}
