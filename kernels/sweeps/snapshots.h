/* A two-sided front's record of a slab: a snapshot of its totals every few lines, from the line
 * before the slab on. A snapshot holds them as the sweep's lanes do, in the order of the line.
 *
 * A vector sweep cuts a long line into strips, which overlap by twice the slab's height. A snapshot
 * lists each strip in full, less its own base. So totals can only be compared within a strip, but
 * that is enough: the strip that keeps a cell also holds all the paths to it. */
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
