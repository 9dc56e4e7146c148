/* Computes a grid one group of lines (rows or columns) at a time, picking a routine for each group.
 * A group is called a slab. A routine, scalar or SIMD, is called a sweep. driver.h describes the
 * interface. */
#include "driver.h"

#include <stdlib.h>
#include <string.h>

driver gridpath_driver(const sweep_set *set, const grid_plane *plane) {
    driver self = {0};
    if (!set)
        return self;
    for (size_t i = 0; i < LANE_WIDTHS; i++) {
        const sweep *candidate = set->by_kind[plane->kind][NARROWEST_LANES + i];
        if (candidate->lane_bytes >= cell_size(plane->variant) &&
            plane->width >= candidate->min_width && plane->lines > candidate->min_lines &&
            (!plane->transposed || plane->lines > TILE_STEPS)) {
            self.vector[i] = candidate;
            self.vectorised = true;
        }
    }
    return self;
}

bool gridpath_driver_allocate(driver *self, const grid_plane *plane, size_t count) {
    enum { ALIGNMENT = 64 };
    if (self->room && !self->vectorised && count * plane->width <= ROOM_TOTALS) {
        self->boundaries = self->room;
        return true;
    }
    size_t scratch = self->vectorised && plane->kind == FRONT ? front_scratch_bytes(plane) : 0;
    char *memory = malloc(ALIGNMENT + scratch + count * plane->width * sizeof(number));
    if (!memory)
        return false;
    self->allocation = memory;
    self->scratch = memory + -(uintptr_t)memory % ALIGNMENT;
    self->boundaries = (void *)((char *)self->scratch + scratch);
    return true;
}

/* Runs the sweep `by` on a slab. If paths move only down or down-right (a "one-sided front"), much
 * of the slab is skipped. Such paths run from corner to corner, so they cross line n only at the
 * positions [n - (lines - width), n]. The other positions keep their old totals. No path reads
 * those, but a NaN or an overflow there must survive until the last line is tested. */
static bool run_sweep(const sweep *by, const slab *work) {
    const grid_plane *plane = work->plane;
    if (!is_one_sided(plane->variant) || plane->kind != FRONT)
        return by->advance(work);
    INVARIANT(plane->width <= plane->lines && plane->width >= by->min_width);
    size_t above = work->first - 1, low = above - min_size(above, plane->lines - plane->width);
    size_t high = min_size(work->first + work->count, plane->width);
    if (high - low < by->min_width) {
        low = min_size(low, plane->width - by->min_width);
        high = low + by->min_width;
    }
    const number *from = work->from;
    number *to = work->to;
    memmove(to, from, low * sizeof *to);
    memmove(to + high, from + high, (plane->width - high) * sizeof *to);

    grid_plane reachable = *plane;
    reachable.cells += low * sizeof(number);
    reachable.width = high - low;
    uint8_t *record = work->record ? work->record + low * sizeof(number) : NULL;
    return by->advance(
        &(slab){&reachable, work->first, work->count, from + low, to + low, record, work->scratch});
}

const sweep *gridpath_drive(driver *self, slab *work) {
    size_t wanted = work->count;
    for (size_t i = 0; i < LANE_WIDTHS; i++) {
        const sweep *vector = self->vector[i];
        if (!vector || work->first < self->resume_at[i] || wanted < vector->min_lines)
            continue;
        /* Transposing is faster from a column that is a multiple of TILE_STEPS. So this slab is cut
         * short, if need be, to make the next one start at such a column. */
        size_t early = work->plane->transposed ? work->first % TILE_STEPS : 0;
        work->count = min_size(wanted, vector->height - early);
        if (run_sweep(vector, work)) {
            self->failures[i] = 0;
            return vector;
        }
        /* After each consecutive failure, skip this lane width for four times as many lines as last
         * time. This backoff bounds the time wasted on failed attempts. */
        self->resume_at[i] = work->first + (vector->height << 2 * self->failures[i]++);
    }
    const sweep *scalar = !work->record                        ? &gridpath_blocked_sweep
                          : work->plane->kind == WAVEFRONT     ? &gridpath_recording_sweep
                          : is_one_sided(work->plane->variant) ? &gridpath_one_sided_sweep
                                                               : &gridpath_blocked_sweep;
    work->count = self->vectorised || work->record ? min_size(wanted, scalar->height) : wanted;
    return run_sweep(scalar, work) ? scalar : NULL;
}
