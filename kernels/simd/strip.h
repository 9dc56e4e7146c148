/* How a front (see plane.h) holds the totals of a strip, which is part of a line, in SIMD lanes.
 * One vector load takes a block of cells, and small cells arrive several to a lane. Each total
 * needs a whole lane, so a block's totals fill several vectors, called stripes. Stripe k has the
 * totals of every lane's kth cell. With 4 lanes of 2 cells, and where to find their neighbours:
 *
 *     position    ... -1 | 0 1 2 3 4 5 6 7 | 8 ...
 *     stripe 0           | 0   2   4   6   |       left: stripe 1 slid up; right: stripe 1
 *     stripe 1           |   1   3   5   7 |       left: stripe 0; right: stripe 0 slid down
 *
 * The last block ends where the line does, so the first may start `padding` cells before the line.
 * Those lanes hold LANE_MIN. In a formula, lane l of stripe k of block b holds the position
 *
 *     start - padding + (b * LANES + l) * stripes + k
 *
 * If the lines are the grid's columns, they are transposed first. A transposition can send any row
 * to any lane, so the number of stripes is free, and such blocks always have MAX_STRIPES. */
#pragma once

#include "drivers/snapshots.h"
#include "headroom.h"

enum { TRANSPOSED = 8 }; /* a variant flag: the lines are the grid's columns */
enum { MAX_STRIPES = 4 };

/* The state for computing the positions [start, start + width) of a group of lines, as if they were
 * the whole plane. */
typedef struct {
    size_t start, width;
    size_t blocks, padding; /* blocks * block_cells() == padding + width */
    vec *totals;            /* the current line's totals, laid out by stripe() */
    vec *tile;              /* work space: see front_scratch_bytes() */
    lane *snapshot;         /* NULL, or where the strip's totals are next saved for traceback */
    int64_t base;
    vec inside[MAX_STRIPES]; /* masks of the first block's lanes that are not padding */
    vec magnitudes;
} strip;

ALWAYS_INLINE size_t stripe_count(unsigned variant) {
    return variant & TRANSPOSED ? MAX_STRIPES : cells_per_lane(variant);
}

ALWAYS_INLINE size_t block_cells(unsigned variant) {
    return LANES * stripe_count(variant);
}

/* Returns the address of stripe k of a block. Stripe 0 has one extra vector, of LANE_MIN, after the
 * last block. Unless lines are transposed, a stripe's blocks are consecutive in memory, so an
 * unaligned load can slide the stripe down by one lane. */
ALWAYS_INLINE vec *stripe(unsigned variant, const strip *self, size_t k, size_t block) {
    return self->totals +
           (variant & TRANSPOSED ? block * MAX_STRIPES + k : k * (self->blocks + 1) + block);
}

/* Returns the index of the first total to load into the 16-byte chunk `part` of vector k. The index
 * counts a block's totals from left to right. After these loads, interleave() turns the vectors
 * into stripes. */
ALWAYS_INLINE size_t list_offset(size_t stripes, size_t k, size_t part) {
    return (part * stripes + k) * CHUNK_LANES;
}

ALWAYS_INLINE void stripe_block(unsigned variant, strip *self, size_t block, const lane *list) {
    size_t stripes = stripe_count(variant);
    vec now[MAX_STRIPES];
    UNROLLED
    for (size_t k = 0; k < stripes; k++) {
        const uint8_t *parts[CHUNKS];
        UNROLLED
        for (size_t part = 0; part < CHUNKS; part++)
            parts[part] = (const uint8_t *)(list + list_offset(stripes, k, part));
        now[k] = vec_load_chunks(parts);
    }
    interleave(now, stripes, CHUNK_LANES);
    UNROLLED
    for (size_t k = 0; k < stripes; k++) /* total - base fits a lane, so wrapping is exact */
        *stripe(variant, self, k, block) = (vec)((unsigned_vec)now[k] - (unsigned_lane)self->base);
}

ALWAYS_INLINE void list_block(unsigned variant, const strip *self, size_t block, lane *list) {
    size_t stripes = stripe_count(variant);
    vec now[MAX_STRIPES];
    UNROLLED
    for (size_t k = 0; k < MAX_STRIPES; k++)
        now[k] = k < stripes ? *stripe(variant, self, k, block) : (vec){0};
    interleave(now, stripes, stripes);
    UNROLLED
    for (size_t part = 0; part < CHUNKS; part++) {
        UNROLLED
        for (size_t k = 0; k < MAX_STRIPES; k++)
            if (k < stripes)
                memcpy(list + list_offset(stripes, k, part), (const char *)&now[k] + 16 * part, 16);
    }
}

/* Copies the strip's totals to `to` in left-to-right order, without the padding. */
ALWAYS_INLINE void list_totals(unsigned variant, const strip *self, lane *to) {
    size_t cells = block_cells(variant);
    lane padded[LANES * MAX_STRIPES];
    list_block(variant, self, 0, padded);
    memcpy(to, padded + self->padding, unbounded((cells - self->padding) * sizeof *to));
    for (size_t b = 1; b < self->blocks; b++)
        list_block(variant, self, b, to + (b * cells - self->padding));
}

ALWAYS_INLINE void take_snapshot(unsigned variant, strip *self, const slab *work) {
    if (!self->snapshot)
        return;
    list_totals(variant, self, self->snapshot);
    self->snapshot += snapshot_length(work->plane->width, work->count);
}

/* Copies the strip's part of `boundary`, the previous line's totals, into self->tile. Integer
 * totals are truncated to the lane's width, and their range is returned. Few instruction sets
 * compare 64-bit numbers quickly, so the range is computed on 32-bit offsets from `floor`, and
 * redone in 64 bits only if an offset does not fit. */
ALWAYS_INLINE range list_boundary(strip *self, const number *boundary) {
    lane *restrict list = (lane *)self->tile + self->padding;
    if (REAL) {
        memcpy(list, boundary + self->start, unbounded(self->width * sizeof *list));
        return EMPTY_RANGE;
    }
    const int64_t *totals = (const int64_t *)boundary + self->start;
    int64_t floor = totals[0] - (1 << 30);
    int32_t low = INT32_MAX, high = 0;
    uint64_t all_bits = 0;
    for (size_t i = 0; i < self->width; i++) {
        all_bits |= (uint64_t)(totals[i] - floor);
        int32_t height = (int32_t)((uint32_t)totals[i] - (uint32_t)floor);
        low = height < low ? height : low;
        high = height > high ? height : high;
        list[i] = (lane)totals[i];
    }
    return all_bits <= INT32_MAX ? (range){floor + low, floor + high}
                                 : range_with(EMPTY_RANGE, totals, self->width);
}

/* Rearranges the totals that list_boundary() copied into the striped layout, and subtracts
 * self->base so that they fit the lanes. */
ALWAYS_INLINE void stripe_list(unsigned variant, strip *self) {
    size_t stripes = stripe_count(variant);
    for (size_t b = 0; b < self->blocks; b++)
        stripe_block(variant, self, b, (const lane *)self->tile + b * block_cells(variant));
    *stripe(variant, self, 0, self->blocks) = vec_splat(LANE_MIN);
    UNROLLED
    for (size_t k = 0; k < stripes; k++) {
        vec *first = stripe(variant, self, k, 0);
        self->inside[k] = vec_lane_numbers() * (lane)stripes + (lane)k >= (lane)self->padding;
        *first = vec_select(self->inside[k], *first, vec_splat(LANE_MIN));
    }
}

/* Writes the strip's totals for the plane's positions [low, high) to `boundary`. */
ALWAYS_INLINE void write_boundary(unsigned variant, const strip *self, number *boundary, size_t low,
                                  size_t high) {
    lane *list = (lane *)self->tile;
    for (size_t b = 0; b < self->blocks; b++)
        list_block(variant, self, b, list + b * block_cells(variant));
    for (size_t at = low; at < high; at++)
        boundary[at] = from_lane(list[self->padding + at - self->start], self->base);
}
