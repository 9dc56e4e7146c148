/* Recovers a best path when every move goes to the next line (row or column) and at most one
 * position aside. plane.h calls such a grid a front.
 *
 * The forward pass saves a "snapshot" of the totals every few lines. The path is then traced back
 * from its end. Its earliest known cell is called the tip. Between the tip and the previous
 * snapshot, the path lies in a cone that widens by one position per line on each side. Only that
 * cone is recomputed. */
#include "driver.h"
#include "plane_mapping/loops.h"
#include "snapshots.h"

static size_t snapshot_count(const recorded_slab *done) {
    return (done->count - 1) / snapshot_spacing(done->by->lane_bytes) + 1;
}

static size_t snapshot_bytes(const recorded_slab *done, size_t width) {
    return (done->by->lanes ? snapshot_length(width, done->count) : width) * done->by->lane_bytes;
}

static size_t size_of_snapshots(const recorded_slab *done, size_t width) {
    return snapshot_count(done) * snapshot_bytes(done, width);
}

/* Returns the total `offset` entries away from `entry` in a snapshot. Snapshots are stored relative
 * to a base value, which is not added back because the totals are only compared with each other. */
ALWAYS_INLINE number recall(const void *entry, size_t lane_bytes, ptrdiff_t offset) {
    return lane_bytes == sizeof(number)    ? ((const number *)entry)[offset]
           : lane_bytes == sizeof(int32_t) ? (number)((const int32_t *)entry)[offset]
                                           : ((const int16_t *)entry)[offset];
}

/* Traces the path from line `bottom` back to line `top`. This is the scalar version of
 * sweep.retrace, and works for any grid width and lane size. */
ALWAYS_INLINE void retrace_cone(unsigned variant, grid_plane plane, const void *above_tip,
                                size_t lane_bytes, size_t top, size_t bottom,
                                gridpath_position *path) {
    number cone[WIDE_SPACING][2 * WIDE_SPACING + 1];
    size_t tip = path[bottom].col;
    size_t origin = tip - min_size(tip, bottom - top); /* the position of cone[...][0] */
    for (size_t at = origin; at < min_size(tip + bottom - top + 1, plane.width); at++)
        cone[0][at - origin] = recall(above_tip, lane_bytes, (ptrdiff_t)at - (ptrdiff_t)tip);

    /* On `line`, the path is within bottom - line positions of the tip. One more position is
     * computed on each side. front_line() treats the ends of its range as the edges of the plane,
     * so the totals there are wrong and must not be used. */
    for (size_t line = top + 1; line < bottom; line++) {
        size_t reach = bottom - line + 1;
        size_t low = tip - min_size(tip, reach),
               width = min_size(tip + reach + 1, plane.width) - low;
        INVARIANT(low >= origin && low - origin + width <= 2 * WIDE_SPACING + 1);
        front_line(variant, plane_line(&plane, line) + low * plane.cell_pitch, plane.cell_pitch,
                   width, &cone[line - top - 1][low - origin], &cone[line - top][low - origin]);
    }

    for (size_t line = bottom, at = tip; line-- > top;) {
        const number *totals = cone[line - top];
        size_t left = at - (at > 0), right = at + (at + 1 < plane.width);
        at = totals[left - origin] > totals[at - origin] ? left : at;
        at = totals[right - origin] > totals[at - origin] ? right : at;
        path[line] = (gridpath_position){(uint32_t)line, (uint32_t)at};
    }
}

static void retrace_slab(const grid_plane *plane, const recorded_slab *done,
                         gridpath_position *path) {
    const sweep *by = done->by;
    size_t spacing = snapshot_spacing(by->lane_bytes), bytes = snapshot_bytes(done, plane->width);
    size_t bottom = done->first - 1 + done->count;
    for (size_t snapshot = snapshot_count(done); snapshot-- > 0;) {
        size_t top = done->first - 1 + snapshot * spacing, tip = path[bottom].col;
        size_t index = by->lanes ? snapshot_index(plane->width, done->count, tip) : tip;
        const void *above_tip = done->record + snapshot * bytes + index * by->lane_bytes;
        if (by->retrace && plane->width >= CONE_WIDTH)
            by->retrace(plane, above_tip, top, bottom, path);
        else
            SPECIALISE(retrace_cone, GAIN_VARIANTS, plane->variant, *plane, above_tip,
                       by->lane_bytes, top, bottom, path);
        bottom = top;
    }
}

gridpath_status gridpath_front_path(driver *self, const grid_plane *plane,
                                    gridpath_answer *answer) {
    /* `most_slabs` is an upper bound on the number of slabs (groups of lines computed together). It
     * assumes the scalar routine's slab height, of which every SIMD routine's is a multiple. Only
     * two slabs can be short: the last, and one that gridpath_drive() may cut by a line for
     * alignment. */
    size_t last = plane->lines - 1, most_slabs = plane->lines / gridpath_blocked_sweep.height + 1;
    size_t record_bytes =
        most_slabs * sizeof(recorded_slab) + snapshots_bytes(plane->width, plane->lines);
    if (!gridpath_driver_allocate(self, plane, 3 + record_bytes / (plane->width * sizeof(number))))
        return GRIDPATH_NO_MEMORY;
    recorded_slab *slabs = (void *)(self->boundaries + 2 * plane->width);
    recording record = {(uint8_t *)(slabs + most_slabs), SIZE_MAX, .parts = slabs};
    gridpath_status status = drive_plane(self, plane, answer, &record, size_of_snapshots);
    INVARIANT(record.count <= most_slabs);
    if (status != GRIDPATH_OK)
        return status;
    answer->length = plane->lines;
    answer->path[last] = (gridpath_position){(uint32_t)last, (uint32_t)record.end};
    while (record.count > 0)
        retrace_slab(plane, &slabs[--record.count], answer->path);
    return GRIDPATH_OK;
}
