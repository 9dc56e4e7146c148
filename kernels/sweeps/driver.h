/* Moves a boundary down a plane slab by slab, each in the narrowest lanes that hold it. */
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
    void *allocation; /* holds the two above, for the caller to free */
    number *room;     /* NULL, or ROOM_TOTALS numbers that spare a scalar sweep its allocation */
} driver;
_Static_assert(sizeof(driver) <= 80, "gcc clears more by an instruction that is slow to start");

#define gridpath_driver TYPED(gridpath_driver)
#define gridpath_driver_allocate TYPED(gridpath_driver_allocate)
#define gridpath_drive TYPED(gridpath_drive)

/* `set` is NULL for scalar code alone. */
driver gridpath_driver(const sweep_set *set, const grid_plane *plane);

/* Makes room for `count` boundaries. False if there is no memory. */
bool gridpath_driver_allocate(driver *self, const grid_plane *plane, size_t count);

/* Advances by at most work->count lines, sets work->count to how many, and says which sweep did.
 * NULL if the slab is spoiled. */
const sweep *gridpath_drive(driver *self, slab *work);

#define gridpath_wavefront_path TYPED(gridpath_wavefront_path)
#define gridpath_front_path TYPED(gridpath_front_path)
#define gridpath_one_sided_path TYPED(gridpath_one_sided_path)

typedef gridpath_status path_fn(driver *self, const grid_plane *plane, gridpath_answer *answer);
path_fn gridpath_wavefront_path, gridpath_front_path, gridpath_one_sided_path;
