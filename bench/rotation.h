/* The grids that timed calls go round, packed as the timer takes them. */
#pragma once

#include "harness/worker/protocol.h"

/* With fewer cells, the CPU's branch predictor would learn the grids. With only one grid, a kernel
 * could remember its answer. */
enum { MIN_ROTATION_CELLS = 1 << 18, MIN_ROTATION_GRIDS = 2 };

/* The divergence of two series that were drawn independently. */
#define UNRELATED (-1.0)

typedef struct {
    gridpath_cell_type type;
    size_t count, cells, open_cells; /* of all grids; `cells` is their work_in() */
    char *block;                     /* a timed_grid for each, and then their cells */
    param_values params;             /* of every grid */
    size_t bytes, room;              /* used and allocated */
} rotation;

/* The cases in their order, with the reference's answers. Those that have none are left out. */
rotation rotation_of(oracle *judge, const task_domain *domain, const trial *cases,
                     const param_values *params);

/* Generates enough grids to reach both minimums and to fill a batch, if the oracle has time. The
 * first uses the spec's seed, and the rest use the seeds after it. Unless `divergence` is
 * UNRELATED, the grids are pairs of near copies, which differ in that percentage of their frames.
 */
rotation generated_rotation(oracle *judge, const task_domain *domain, grid_spec spec,
                            double divergence);

/* The same grids, with the cell type of `domain`. The answers are not converted. */
rotation converted_rotation(const rotation *self, const task_domain *domain);

/* Like converted_rotation, and if the domain is encoded, its symbols are too. */
rotation encoded_rotation(const rotation *self, const task_domain *domain);

const timed_grid *rotation_entry(const rotation *self, size_t index);

/* A dense call on one of the grids. Its cells point into the rotation, so do not free them. */
call rotation_call(const rotation *self, size_t index);
