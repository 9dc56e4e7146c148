/* Keeps 64-bit totals exact in SIMD lanes of 16 or 32 bits.
 *
 * A lane holds total - base, with the base in 64 bits. A lane is live if its cell is inside the
 * grid. One step gives each live lane the greatest of its predecessors' totals, plus its cell.
 * Suppose that a run of n steps starts from totals in [low, high], and that its cells (negated if
 * minimising) lie in [least, most]. Then every live total of the run lies in
 *
 *     [low + n * least, high + n * most],  where least <= 0 <= most.
 *
 * A run starts only if that range fits a lane, and the base is chosen to put its lower end at
 * LANE_MIN. Then no live lane wraps. LANE_MIN can also stand for a position outside the grid,
 * because it never beats a live total.
 *
 * A floating-point lane holds the total itself. It needs no base and no headroom, and its base
 * stays 0. */
#pragma once

#include "cells.h"

/* 32-bit cells are assumed to lie in [-WIDE_CELL_LIMIT, WIDE_CELL_LIMIT). The SIMD loops check this
 * as they load the cells. */
enum { WIDE_CELL_LIMIT = 1 << 23 };

typedef struct {
    int64_t low, high;
} range;

#define LANE_RANGE ((int64_t)BY_LANE(UINT16_MAX, UINT32_MAX, 0, 0))
#define EMPTY_RANGE ((range){INT64_MAX, INT64_MIN})

ALWAYS_INLINE range range_with(range known, const int64_t *totals, size_t count) {
    for (size_t i = 0; i < count; i++) {
        known.low = min64(known.low, totals[i]);
        known.high = max64(known.high, totals[i]);
    }
    return known;
}

/* Chooses the `base` to subtract from totals, so that `steps` more steps cannot overflow a lane.
 * Returns false if the totals are too far apart for any base. */
ALWAYS_INLINE bool find_base(unsigned variant, range totals, size_t steps, int64_t *base) {
    if (REAL)
        return true;
    range gains = variant & WIDE_CELLS ? (range){-WIDE_CELL_LIMIT, WIDE_CELL_LIMIT}
                  : variant & NEGATED  ? (range){-UINT8_MAX, 0}
                                       : (range){0, UINT8_MAX};
    int64_t low = totals.low + (int64_t)steps * gains.low;
    int64_t high = totals.high + (int64_t)steps * gains.high;
    *base = low - LANE_MIN;
    return high - low <= LANE_RANGE;
}

typedef union {
    number total;
    lane bits;
} real_lane;

ALWAYS_INLINE lane to_lane(number total, int64_t base) {
    /* NOLINTNEXTLINE(misc-static-assert): it is constant only for real lanes */
    INVARIANT(REAL || (uint64_t)((int64_t)total - base - LANE_MIN) <= (uint64_t)LANE_RANGE);
    return (lane)(REAL ? (real_lane){.total = total}.bits : (int64_t)total - base);
}

ALWAYS_INLINE number from_lane(lane bits, int64_t base) {
    return REAL ? (real_lane){.bits = bits}.total : (number)(base + bits);
}

/* Accumulates a range check on 32-bit cells, which cells_kept_limit() tests at the end. A cell is
 * in range if cell + WIDE_CELL_LIMIT, as an unsigned number, is below 2 * WIDE_CELL_LIMIT. That
 * bound is a power of two, so the sums can simply be ORed into `evidence`, which starts as
 * zeros. */
ALWAYS_INLINE vec note_magnitude(unsigned variant, vec evidence, vec cells) {
    if (variant & WIDE_CELLS)
        evidence |= vec_add(cells, vec_splat((lane)WIDE_CELL_LIMIT));
    return evidence;
}

ALWAYS_INLINE bool cells_kept_limit(vec evidence) {
    uint32_t bits = 0;
    for (size_t i = 0; i < LANES; i++)
        bits |= (uint32_t)((unsigned_vec)evidence)[i];
    return bits < 2 * WIDE_CELL_LIMIT;
}
