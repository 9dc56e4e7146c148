/* From the caller's cells to lanes. The cell type and the goal end here: sweeps only maximise. */
#pragma once

#include VECTOR_HEADER
#include "sweeps/sweep.h"

/* 16-bit lanes are never given 32-bit cells, so they need no code for them. */
enum { CELL_VARIANTS = NEGATED | (LANE_BITS == 32 ? WIDE_CELLS : 0) };

/* A plain load leaves this many neighbouring cells packed in each lane. */
ALWAYS_INLINE size_t cells_per_lane(unsigned variant) {
    return variant & WIDE_CELLS ? 1 : sizeof(lane);
}

/* Adds the gain of each lane's `which`th packed cell to its total. */
ALWAYS_INLINE vec collect(unsigned variant, vec totals, vec packed, size_t which) {
    unsigned_vec cells = (unsigned_vec)packed >> 8 * which;
    if (which + 1 < cells_per_lane(variant))
        cells &= UINT8_MAX;
    return variant & NEGATED ? vec_sub(totals, (vec)cells) : vec_add(totals, (vec)cells);
}

enum { CACHE_LINE = 64 };

/* The CPU does not foresee reads from dozens of rows in turn. They go to the second-level cache,
 * and leave the first to the tile. The address need not be valid. */
ALWAYS_INLINE void prefetch_row(uintptr_t address, size_t bytes) {
    UNROLLED
    for (size_t at = 0; at < bytes; at += CACHE_LINE)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        __builtin_prefetch((const void *)(address + at), 0, 2);
}

/* Hides where a pointer came from. Or a compiler keeps all the rows' offsets, and spills them. */
ALWAYS_INLINE const uint8_t *opaque(const uint8_t *pointer) {
    __asm__("" : "+r"(pointer));
    return pointer;
}

/* One row of the grid for each lane, evenly spaced from the highest lane's. Lanes more than `reach`
 * below that one would leave the grid, and reread its last row instead. */
typedef struct {
    const uint8_t *highest;
    ptrdiff_t pitch;
    size_t reach;
} lane_rows;

enum { BLOCK_LANES = 16 / sizeof(lane), BLOCKS = VECTOR_BYTES / 16, SPAN_BYTES = 16 * LOAD_SPAN };

/* A perfect shuffle, log2(BLOCK_LANES) times over, transposes each 16-byte block. */
ALWAYS_INLINE void transpose_loaded(vec *now, vec *out, size_t out_pitch) {
    UNROLLED
    for (size_t round = 1; round < BLOCK_LANES; round *= 2) {
        vec next[BLOCK_LANES];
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

/* Turns `span` blocks of each lane's row into BLOCK_LANES vectors each. Neighbouring cells stay
 * packed in their lane, which saves the rounds that would part them. `clamped` heeds `reach`. */
ALWAYS_INLINE void transpose_span(lane_rows rows, bool clamped, size_t span, vec *out,
                                  size_t out_pitch) {
    vec loaded[LOAD_SPAN][BLOCK_LANES];
    const uint8_t *row = rows.highest;
    UNROLLED
    for (size_t i = 0; i < BLOCK_LANES; i++) { /* lanes of a block, from its highest */
        row = i == 0 || clamped ? row : opaque(row + rows.pitch);
        const uint8_t *blocks[BLOCKS];
        UNROLLED
        for (size_t b = 0; b < BLOCKS; b++) {
            size_t below = (BLOCKS - 1 - b) * BLOCK_LANES;
            blocks[b] =
                row + (ptrdiff_t)(clamped ? min_size(below + i, rows.reach) : below) * rows.pitch;
        }
        UNROLLED
        for (size_t s = 0; s < span; s++)
            loaded[s][BLOCK_LANES - 1 - i] =
                span > 1 ? vec_load_spanned(blocks, s) : vec_load_blocks(blocks);
    }
    UNROLLED
    for (size_t s = 0; s < span; s++)
        transpose_loaded(loaded[s], out + s * BLOCK_LANES * out_pitch, out_pitch);
}

ALWAYS_INLINE void transpose_spans(lane_rows rows, bool clamped, size_t bytes, vec *out,
                                   size_t out_pitch) {
    NOT_UNROLLED
    for (; bytes >= SPAN_BYTES; bytes -= SPAN_BYTES) {
        transpose_span(rows, clamped, LOAD_SPAN, out, out_pitch);
        rows.highest += SPAN_BYTES;
        out += LOAD_SPAN * BLOCK_LANES * out_pitch;
    }
    if (LOAD_SPAN > 1 && bytes)
        transpose_span(rows, clamped, 1, out, out_pitch);
}

/* out[i * out_pitch] receives the `i`th lane's worth of each row. `bytes` is a multiple of 16. */
ALWAYS_INLINE void transpose(lane_rows rows, size_t bytes, vec *out, size_t out_pitch) {
    if (rows.reach < LANES - 1)
        transpose_spans(rows, true, bytes, out, out_pitch);
    else
        transpose_spans(rows, false, bytes, out, out_pitch);
}
