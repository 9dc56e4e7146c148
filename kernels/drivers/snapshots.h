/* A two-sided front's record of a slab. It is a snapshot of the totals every few lines, starting
 * with the line before the slab. A snapshot lists them in the order of the line, in the sweep's
 * type of lane.
 *
 * A vector sweep cuts a long line into strips, which overlap by twice the slab's height. A snapshot
 * lists each strip in full, with that strip's base subtracted. So totals can be compared only
 * within a strip. That is enough, because the strip whose result is kept for a cell also contains
 * every path to that cell within the slab. */
#pragma once

#include "sweep.h"

/* Lines between snapshots. Either spacing keeps them within two bits a cell. */
enum { NARROW_SPACING = 16, WIDE_SPACING = 32 };
enum { CONE_WIDTH = 2 * NARROW_SPACING }; /* the narrowest plane that `retrace` takes */

static inline size_t snapshot_spacing(size_t lane_bytes) {
    return lane_bytes < sizeof(int64_t) ? NARROW_SPACING : WIDE_SPACING;
}

/* Where position `at` lies in a snapshot of a slab of `count` lines, in the strip that keeps it. */
static inline size_t snapshot_index(size_t width, size_t count, size_t at) {
    if (width <= FRONT_STRIP)
        return at;
    size_t step = FRONT_STRIP - 2 * count, last_strip = round_up(width - FRONT_STRIP, step) / step;
    return at + 2 * count * min_size((at - min_size(at, count)) / step, last_strip);
}

static inline size_t snapshot_length(size_t width, size_t count) {
    return snapshot_index(width, count, width - 1) + 1;
}

/* Room for the record of `count` lines by any sweep, or by several in turn. */
static inline size_t snapshots_bytes(size_t width, size_t count) {
    return round_up(count, WIDE_SPACING) / WIDE_SPACING * sizeof(int64_t) *
           snapshot_length(width, MAX_SLAB_HEIGHT);
}
