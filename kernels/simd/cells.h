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

/* Turns 16 bytes from each of a vector's worth of rows into one vector per column. */
ALWAYS_INLINE void transpose_block(size_t size, const uint8_t *const *rows, ptrdiff_t at, vec *out,
                                   size_t out_pitch) {
    size_t side = 16 / size, rounds = size == 1 ? 4 : 2;
    vec now[16], next[16];
    UNROLLED
    for (size_t i = 0; i < side; i++)
        now[i] = vec_load_blocks(rows + i, side, at);
    /* A perfect shuffle, log2(side) times over, is a transposition. */
    UNROLLED
    for (size_t round = 0; round < rounds; round++) {
        UNROLLED
        for (size_t i = 0; i < side / 2; i++) {
            next[2 * i] = vec_zip_low(now[i], now[i + side / 2], size);
            next[2 * i + 1] = vec_zip_high(now[i], now[i + side / 2], size);
        }
        UNROLLED
        for (size_t i = 0; i < side; i++)
            now[i] = next[i];
    }
    UNROLLED
    for (size_t i = 0; i < side; i++)
        out[i * out_pitch] = now[i];
}

/* Transposes TILE_STEPS cells, from byte `at` of each of a vector's worth of rows. */
ALWAYS_INLINE void transpose(unsigned variant, const uint8_t *const *rows, ptrdiff_t at, vec *out,
                             size_t out_pitch) {
    size_t size = cell_size(variant);
    UNROLLED
    for (size_t block = 0; block < size; block++)
        transpose_block(size, rows, at + (ptrdiff_t)(16 * block),
                        out + block * (16 / size) * out_pitch, out_pitch);
}
