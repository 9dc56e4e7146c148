/* The format of the traceback data for paths that move to the next line (row or column) and at most
 * one position to either side. The code calls such a grid a two-sided front.
 *
 * - A "snapshot" is a copy of one line's totals, from left to right and in the type of the SIMD
 *   lanes. One is saved every few lines.
 * - A "slab" is a group of lines that are computed together. Its data starts with a snapshot of the
 *   line before it.
 * - A "strip" is one of the pieces into which SIMD code cuts a long line. Strips overlap by twice
 *   the slab's height, and a snapshot lists each strip in full.
 *
 * Each strip subtracts its own constant from its totals to make them fit the lanes, so totals can
 * be compared only within a strip. That is enough, because the strip that supplies a cell's result
 * also contains every path to that cell within the slab. */
#pragma once

#include "sweep.h"

/* The number of lines between snapshots, chosen so that snapshots take at most two bits per
 * cell. */
enum { NARROW_SPACING = 16, WIDE_SPACING = 32 };
enum { CONE_WIDTH = 2 * NARROW_SPACING }; /* sweep.retrace needs at least this many columns */

static inline size_t snapshot_spacing(size_t lane_bytes) {
    return lane_bytes < sizeof(int64_t) ? NARROW_SPACING : WIDE_SPACING;
}

/* Returns the index of position `at` in a snapshot, for a slab of `count` lines. Where strips
 * overlap, it picks the strip that supplies that position's result. */
static inline size_t snapshot_index(size_t width, size_t count, size_t at) {
    if (width <= FRONT_STRIP)
        return at;
    size_t step = FRONT_STRIP - 2 * count, last_strip = round_up(width - FRONT_STRIP, step) / step;
    return at + 2 * count * min_size((at - min_size(at, count)) / step, last_strip);
}

static inline size_t snapshot_length(size_t width, size_t count) {
    return snapshot_index(width, count, width - 1) + 1;
}

/* Returns how many bytes to reserve for the snapshots of `count` lines. That is enough for any
 * routine, scalar or SIMD. */
static inline size_t snapshots_bytes(size_t width, size_t count) {
    return round_up(count, WIDE_SPACING) / WIDE_SPACING * sizeof(int64_t) *
           snapshot_length(width, MAX_SLAB_HEIGHT);
}
