#include "driver.h"

#include <stdlib.h>

/* Below this, setting up vectors costs more than they save. */
enum { MIN_VECTOR_CELLS = 1024 };

driver gridpath_driver(const sweep_set *set, const grid_plane *plane) {
    driver self = {0};
    if (!set || plane->lines * plane->width < MIN_VECTOR_CELLS)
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
    size_t scratch = self->vectorised && plane->kind == FRONT ? front_scratch_bytes(plane) : 0;
    char *memory = malloc(ALIGNMENT + scratch + count * plane->width * sizeof(number));
    if (!memory)
        return false;
    self->allocation = memory;
    self->scratch = memory + -(uintptr_t)memory % ALIGNMENT;
    self->boundaries = (void *)((char *)self->scratch + scratch);
    return true;
}

const sweep *gridpath_drive(driver *self, slab *work) {
    size_t wanted = work->count;
    for (size_t i = 0; i < LANE_WIDTHS; i++) {
        const sweep *vector = self->vector[i];
        if (!vector || work->first < self->resume_at[i] || wanted < vector->min_lines)
            continue;
        work->count = min_size(wanted, vector->height);
        if (vector->advance(work)) {
            self->failures[i] = 0;
            return vector;
        }
        /* After each failure in a row, this width is skipped for four times as many lines. That
         * keeps the cost of failed tries small. */
        self->resume_at[i] = work->first + (vector->height << 2 * self->failures[i]++);
    }
    const sweep *scalar = work->choices ? &gridpath_recording_sweep : &gridpath_blocked_sweep;
    work->count = self->vectorised || work->choices ? min_size(wanted, scalar->height) : wanted;
    return scalar->advance(work) ? scalar : NULL;
}
