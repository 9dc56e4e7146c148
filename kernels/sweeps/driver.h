/* Moves a boundary down a plane slab by slab, each in the narrowest lanes that hold it. */
#pragma once

#include "sweep.h"

typedef struct {
    const sweep *vector[LANE_WIDTHS]; /* NULL where that width cannot serve this plane */
    size_t resume_at[LANE_WIDTHS];    /* a width that failed is not tried again before this line */
    size_t failures[LANE_WIDTHS];
    bool vectorised;
    void *scratch;
    int64_t *boundaries;
    void *allocation; /* holds the two above, for the caller to free */
} driver;

/* `set` is NULL for scalar code alone. */
driver gridpath_driver(const sweep_set *set, const grid_plane *plane);

/* Makes room for `count` boundaries. False if there is no memory. */
bool gridpath_driver_allocate(driver *self, const grid_plane *plane, size_t count);

/* Advances by at most work->count lines, sets work->count to how many, and says which sweep did. */
const sweep *gridpath_drive(driver *self, slab *work);

gridpath_status gridpath_sweep_best(const sweep_set *set, const gridpath_task *task,
                                    int64_t *total);
gridpath_status gridpath_sweep_path(const sweep_set *set, const gridpath_task *task, int64_t *total,
                                    gridpath_position *path, size_t capacity, size_t *length);
