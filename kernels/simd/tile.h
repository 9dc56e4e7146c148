/* Transposes cells for front.c when the lines that it computes are the grid's columns.
 *
 * A tile is the buffer of transposed cells. It holds a few columns of one strip, which here is a
 * range of the grid's rows. Each row of the tile has one vector of cells for each vector of the
 * strip's totals (see strip.h). Cells that share a lane come from successive columns. */
#pragma once

#include "strip.h"

/* Returns the tile's row pitch, in vectors. Two spare vectors keep the rows from all falling into
 * the same few cache sets. */
ALWAYS_INLINE size_t tile_pitch(const strip *self) {
    return self->blocks * MAX_STRIPES + 2;
}

/* The settings for load_tile()'s prefetching. Each row is transposed PART_BYTES at a time, and
 * later rows are prefetched before each part. 16-bit lanes read so many rows that one burst of
 * prefetches would stall the CPU. So SMALL_PARTS spreads the prefetches out, and skips the cache
 * line that the previous tile already fetched. It is off for wider lanes and for AVX-512, which it
 * slows down. */
enum {
    SMALL_PARTS = sizeof(lane) == 2 && VECTOR_BYTES < 64,
    ROWS_AHEAD = (VECTOR_BYTES < 64 ? 3 : 4) * LANES,
    PART_BYTES = SMALL_PARTS ? SPAN_BYTES : FRONT_TILE_BYTES,
    SKIPPED_BYTES = SMALL_PARTS ? CACHE_LINE - 1 : 0,
    PREFETCHED_BYTES = FRONT_TILE_BYTES + (SKIPPED_BYTES ? 0 : CACHE_LINE),
};

/* Fills the tile with `bytes` of each of the strip's rows, from `line` on. It is not inlined, so
 * that all variants share one copy. */
NEVER_INLINE void load_tile(strip copy, const grid_plane *plane, size_t line, size_t bytes) {
    const strip *self = &copy;
    size_t pitch = plane->cell_pitch;
    const uint8_t *corner = plane_line(plane, line) + self->start * pitch;
    NOT_UNROLLED
    for (size_t v = 0; v < self->blocks * MAX_STRIPES; v++) {
        /* Vector v is stripe v % MAX_STRIPES of block v / MAX_STRIPES. Its top lane is at position
         * `highest` in the strip, and each lower lane is MAX_STRIPES positions earlier. So only
         * highest / MAX_STRIPES lower lanes are in the strip. The rest are padding. */
        size_t highest =
            v / MAX_STRIPES * block_cells(TRANSPOSED) + (LANES - 1) * MAX_STRIPES + v % MAX_STRIPES;
        highest -= min_size(highest, self->padding);
        lane_rows rows = {corner + highest * pitch, -(ptrdiff_t)(MAX_STRIPES * pitch),
                          highest / MAX_STRIPES};
        INVARIANT(rows_are_inside(plane, rows, bytes));
        uintptr_t ahead = (uintptr_t)corner + (v * LANES + ROWS_AHEAD) * pitch;
        NOT_UNROLLED
        for (size_t at = 0; at < bytes; at += PART_BYTES, rows.highest += PART_BYTES) {
            UNROLLED
            for (size_t l = 0; l < LANES * PART_BYTES / FRONT_TILE_BYTES; l++, ahead += pitch)
                prefetch_row(ahead + SKIPPED_BYTES, PREFETCHED_BYTES);
            transpose(rows, min_size(PART_BYTES, bytes - at),
                      self->tile + at / sizeof(lane) * tile_pitch(self) + v, tile_pitch(self));
        }
    }
}
