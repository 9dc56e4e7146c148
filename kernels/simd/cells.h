/* Loads the caller's cells into SIMD lanes. This file handles each cell type, and subtracts cells
 * when minimising, so that the SIMD loops only ever maximise totals. */
#pragma once

#include VECTOR_HEADER
#include "drivers/sweep.h"

/* The variant flags (see plane.h) that affect how a cell is read. 16-bit lanes are never given
 * 32-bit cells, so they need no code for them. */
enum { CELL_VARIANTS = sizeof(lane) == 2 ? NEGATED : GAIN_VARIANTS };

/* Returns how many consecutive cells a vector load packs into each lane. */
ALWAYS_INLINE size_t cells_per_lane(unsigned variant) {
    return cell_size(variant) > 1 ? 1 : sizeof(lane);
}

/* Returns `totals` plus the `which`th cell packed in each lane, or minus that cell if NEGATED. */
ALWAYS_INLINE vec collect(unsigned variant, vec totals, vec packed, size_t which) {
    unsigned_vec cells = (unsigned_vec)packed >> 8 * which;
    if (which + 1 < cells_per_lane(variant))
        cells &= UINT8_MAX;
    return variant & NEGATED ? vec_sub(totals, (vec)cells) : vec_add(totals, (vec)cells);
}

enum { CACHE_LINE = 64 };

/* Prefetches `bytes` from `address`, because the CPU's own prefetcher cannot follow dozens of rows
 * that are read in turn. This fetches into the second-level cache, to leave the first for the
 * transposed cells. The address need not be valid. */
ALWAYS_INLINE void prefetch_row(uintptr_t address, size_t bytes) {
    UNROLLED
    for (size_t at = 0; at < bytes; at += CACHE_LINE)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        __builtin_prefetch((const void *)(address + at), 0, 2);
}

/* Hides where a pointer came from. Otherwise compilers compute all the rows' offsets ahead of the
 * loop, and run out of registers for them. */
ALWAYS_INLINE const uint8_t *opaque(const uint8_t *pointer) {
    __asm__("" : "+r"(pointer));
    return pointer;
}

/* Hides a size's upper bound from the compiler. If gcc knows that a copy is small, it uses a string
 * instruction, which is slower to start than a call to memcpy(). */
ALWAYS_INLINE size_t unbounded(size_t size) {
    __asm__("" : "+r"(size));
    return size;
}

/* Where each lane's cells are loaded from. The highest lane reads at `highest`, and each lower lane
 * `pitch` bytes further on. Only `reach` lower lanes have a row in the grid, and the rest read the
 * last of those rows again. So lane LANES - 1 - n reads at
 *
 *     highest + min(n, reach) * pitch */
typedef struct {
    const uint8_t *highest;
    ptrdiff_t pitch;
    size_t reach;
} lane_rows;

/* Returns whether every lane can load `bytes` without leaving the grid. The rows are evenly spaced,
 * so it is enough to test the first and the last. */
static inline bool rows_are_inside(const grid_plane *plane, lane_rows rows, size_t bytes) {
    ptrdiff_t furthest = (ptrdiff_t)min_size(LANES - 1, rows.reach) * rows.pitch;
    return plane_contains(plane, rows.highest, bytes) &&
           plane_contains(plane, rows.highest + furthest, bytes);
}

enum { CHUNK_LANES = 16 / sizeof(lane), CHUNKS = VECTOR_BYTES / 16, SPAN_BYTES = 16 * LOAD_SPAN };

/* Interleaves the lanes of `count` vectors, at most 8, within each 16-byte chunk, until lanes that
 * were neighbours are `apart` lanes apart. Each round interleaves the first half of the vectors
 * with the second half. */
ALWAYS_INLINE void interleave(vec *now, size_t count, size_t apart) {
    UNROLLED
    for (size_t round = 1; round < apart; round *= 2) {
        vec next[8];
        next[0] = now[0];
        UNROLLED
        for (size_t k = 0; k < count / 2; k++) {
            next[2 * k] = vec_zip_low(now[k], now[k + count / 2]);
            next[2 * k + 1] = vec_zip_high(now[k], now[k + count / 2]);
        }
        UNROLLED
        for (size_t k = 0; k < count; k++)
            now[k] = next[k];
    }
}

/* Transposes the square of lanes that each 16-byte chunk forms across CHUNK_LANES vectors. */
ALWAYS_INLINE void transpose_loaded(vec *now, vec *out, size_t out_pitch) {
    interleave(now, CHUNK_LANES, CHUNK_LANES);
    UNROLLED
    for (size_t i = 0; i < CHUNK_LANES; i++)
        out[i * out_pitch] = now[i];
}

/* Loads `span` 16-byte chunks from each lane's row, and transposes each chunk into CHUNK_LANES
 * vectors. Cells smaller than a lane stay packed together, which saves shuffles. Set `clamped` if
 * some lanes have no row of their own, so that reads stop at row `rows.reach`. */
ALWAYS_INLINE void transpose_span(lane_rows rows, bool clamped, size_t span, vec *out,
                                  size_t out_pitch) {
    vec loaded[LOAD_SPAN][CHUNK_LANES];
    const uint8_t *row = rows.highest;
    UNROLLED
    for (size_t i = 0; i < CHUNK_LANES; i++) { /* a chunk's lanes, highest first */
        row = i == 0 || clamped ? row : opaque(row + rows.pitch);
        const uint8_t *chunks[CHUNKS];
        UNROLLED
        for (size_t b = 0; b < CHUNKS; b++) {
            size_t below = (CHUNKS - 1 - b) * CHUNK_LANES;
            chunks[b] =
                row + (ptrdiff_t)(clamped ? min_size(below + i, rows.reach) : below) * rows.pitch;
        }
        UNROLLED
        for (size_t s = 0; s < span; s++)
            loaded[s][CHUNK_LANES - 1 - i] =
                span > 1 ? vec_load_spanned(chunks, s) : vec_load_chunks(chunks);
    }
    UNROLLED
    for (size_t s = 0; s < span; s++)
        transpose_loaded(loaded[s], out + s * CHUNK_LANES * out_pitch, out_pitch);
}

ALWAYS_INLINE void transpose_spans(lane_rows rows, bool clamped, size_t bytes, vec *out,
                                   size_t out_pitch) {
    NOT_UNROLLED
    for (; bytes >= SPAN_BYTES; bytes -= SPAN_BYTES) {
        transpose_span(rows, clamped, LOAD_SPAN, out, out_pitch);
        rows.highest += SPAN_BYTES;
        out += LOAD_SPAN * CHUNK_LANES * out_pitch;
    }
    if (LOAD_SPAN > 1 && bytes)
        transpose_span(rows, clamped, 1, out, out_pitch);
}

/* Transposes rows into vectors, with one row in each lane. Element i of a row goes to that row's
 * lane of out[i * out_pitch]. The argument `bytes` says how much of each row to read. */
ALWAYS_INLINE void transpose(lane_rows rows, size_t bytes, vec *out, size_t out_pitch) {
    INVARIANT(bytes % 16 == 0);
    if (rows.reach < LANES - 1)
        transpose_spans(rows, true, bytes, out, out_pitch);
    else
        transpose_spans(rows, false, bytes, out, out_pitch);
}
