/* The grids that timed calls go round, packed as the timer takes them. */
#pragma once

#include "running/protocol.h"

/* A CPU learns the branches of fewer cells than this, and a kernel can remember a single grid. */
enum { MIN_ROTATION_CELLS = 1 << 18, MIN_ROTATION_GRIDS = 2 };

typedef struct {
    gridpath_cell_type type;
    size_t count, cells; /* of all grids */
    char *block;         /* a timed_grid for each, and then their cells */
    size_t bytes;
} rotation;

/* The cases in their order, with the reference's answers. Those that have none are left out. */
rotation rotation_of(oracle *judge, const task_domain *domain, const trial *cases);

/* Enough grids like this one. The first is the spec's own, and the rest have the seeds after it. */
rotation generated_rotation(oracle *judge, const task_domain *domain, grid_spec spec);

const timed_grid *rotation_entry(const rotation *self, size_t index);

/* A dense call whose cells stay in the rotation. */
call rotation_call(const rotation *self, size_t index);
