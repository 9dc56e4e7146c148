/* From the caller's cells to lanes. The cell type and the goal end here: sweeps only maximise. */
#pragma once

#include VECTOR_HEADER
#include "sweeps/sweep.h"

/* 16-bit lanes are never given 32-bit cells, so they need no code for them. */
enum { CELL_VARIANTS = NEGATED | (LANE_BITS == 32 ? WIDE_CELLS : 0) };

/* A plain load leaves this many neighbouring cells packed in each lane. */
ALWAYS_INLINE size_t cells_per_lane(unsigned variant) {
    return sizeof(lane) / cell_size(variant);
}

/* Adds the gain of each lane's `which`th packed cell to its total. */
ALWAYS_INLINE vec collect(unsigned variant, vec totals, vec packed, size_t which) {
    unsigned_vec cells = (unsigned_vec)packed >> 8 * which;
    if (which + 1 < cells_per_lane(variant))
        cells &= UINT8_MAX;
    return variant & NEGATED ? vec_sub(totals, (vec)cells) : vec_add(totals, (vec)cells);
}

enum { CACHE_LINE = 64 };

/* The CPU does not foresee reads from dozens of rows in turn. The address need not be valid. */
ALWAYS_INLINE void prefetch(uintptr_t address, size_t bytes) {
    UNROLLED
    for (size_t at = 0; at < bytes; at += CACHE_LINE)
        __builtin_prefetch((const void *)(address + at)); /* NOLINT(performance-no-int-to-ptr) */
}

/* One row of the grid for each lane, evenly spaced from the highest lane's. Lanes more than `reach`
 * below that one would leave the grid, and reread its last row instead. */
typedef struct {
    const uint8_t *highest;
    ptrdiff_t pitch;
    size_t reach;
} lane_rows;

enum { BLOCK_LANES = 16 / sizeof(lane), BLOCKS = VECTOR_BYTES / 16 };

/* Turns 16 bytes of each lane's row into BLOCK_LANES vectors. Neighbouring cells stay packed in
 * their lane, which saves the rounds that would part them. */
ALWAYS_INLINE void transpose_block(lane_rows rows, vec *out, size_t out_pitch) {
    vec now[BLOCK_LANES], next[BLOCK_LANES];
    UNROLLED
    for (size_t i = 0; i < BLOCK_LANES; i++) {
        const uint8_t *blocks[BLOCKS];
        UNROLLED
        for (size_t b = 0; b < BLOCKS; b++)
            blocks[b] =
                rows.highest +
                (ptrdiff_t)min_size(LANES - 1 - b * BLOCK_LANES - i, rows.reach) * rows.pitch;
        now[i] = vec_load_blocks(blocks);
    }
    /* A perfect shuffle, log2(BLOCK_LANES) times over, is a transposition. */
    UNROLLED
    for (size_t round = 1; round < BLOCK_LANES; round *= 2) {
        UNROLLED
        for (size_t i = 0; i < BLOCK_LANES / 2; i++) {
            next[2 * i] = vec_zip_low(now[i], now[i + BLOCK_LANES / 2]);
            next[2 * i + 1] = vec_zip_high(now[i], now[i + BLOCK_LANES / 2]);
        }
        UNROLLED
        for (size_t i = 0; i < BLOCK_LANES; i++)
            now[i] = next[i];
    }
    UNROLLED
    for (size_t i = 0; i < BLOCK_LANES; i++)
        out[i * out_pitch] = now[i];
}

ALWAYS_INLINE void transpose_blocks(lane_rows rows, size_t bytes, vec *out, size_t out_pitch) {
    NOT_UNROLLED
    for (size_t done = 0; done < bytes;
         done += 16, rows.highest += 16, out += BLOCK_LANES * out_pitch)
        transpose_block(rows, out, out_pitch);
}

/* out[i * out_pitch] receives the `i`th lane's worth of each row. `bytes` is a multiple of 16. */
ALWAYS_INLINE void transpose(lane_rows rows, size_t bytes, vec *out, size_t out_pitch) {
    if (rows.reach >= LANES - 1) /* as a constant, it leaves only a few multiples of the pitch */
        transpose_blocks((lane_rows){rows.highest, rows.pitch, LANES}, bytes, out, out_pitch);
    else
        transpose_blocks(rows, bytes, out, out_pitch);
}
