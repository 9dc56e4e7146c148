/* The driver moves a boundary down a plane, one slab at a time. For each slab it picks the
 * narrowest lanes that can hold the totals. */
#pragma once

#include "sweep.h"

enum { ROOM_TOTALS = 128 };

typedef struct {
    const sweep *vector[LANE_WIDTHS]; /* NULL where that width cannot serve this plane */
    size_t resume_at[LANE_WIDTHS];    /* a width that failed is not tried again before this line */
    uint8_t failures[LANE_WIDTHS];
    bool vectorised;
    void *scratch;
    number *boundaries;
    void *allocation; /* holds `scratch` and `boundaries`; the caller frees it */
    /* NULL, or space for ROOM_TOTALS numbers on the caller's stack. It saves a small plane that
     * uses only scalar sweeps from calling malloc(). */
    number *room;
} driver;
_Static_assert(sizeof(driver) <= 80, "gcc clears more by an instruction that is slow to start");

#define gridpath_driver TYPED(gridpath_driver)
#define gridpath_driver_allocate TYPED(gridpath_driver_allocate)
#define gridpath_drive TYPED(gridpath_drive)

/* `set` is NULL for scalar code alone. */
driver gridpath_driver(const sweep_set *set, const grid_plane *plane);

/* Makes room for `count` boundaries. False if there is no memory. */
bool gridpath_driver_allocate(driver *self, const grid_plane *plane, size_t count);

/* Computes one slab of at most work->count lines, and sets work->count to the number that it took.
 * Returns the sweep that did the work, or NULL if a total was spoiled. */
const sweep *gridpath_drive(driver *self, slab *work);

/* These find a best path, with about two bits of memory for each cell. The path is in the plane's
 * coordinates, with the line in `row` and the position in `col`. Each may return SPOILED. */
#define gridpath_wavefront_path TYPED(gridpath_wavefront_path)
#define gridpath_front_path TYPED(gridpath_front_path)
#define gridpath_one_sided_path TYPED(gridpath_one_sided_path)

typedef gridpath_status path_fn(driver *self, const grid_plane *plane, gridpath_answer *answer);
path_fn gridpath_wavefront_path, gridpath_front_path, gridpath_one_sided_path;
