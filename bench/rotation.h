/* A rotation is the set of grids that timed calls cycle through, packed into one buffer that is
 * sent to the timer process. */
#pragma once

#include "harness/worker/protocol.h"

/* The least cells and grids that a generated rotation aims for. With fewer cells, the CPU's branch
 * predictor would learn the grids. With only one grid, a kernel could remember its answer. */
enum { MIN_ROTATION_CELLS = 1 << 18, MIN_ROTATION_GRIDS = 2 };

/* The `divergence` value that means two independently generated series, rather than near copies. */
#define UNRELATED (-1.0)

typedef struct {
    gridpath_cell_type type;
    size_t count, cells, open_cells; /* totals of grids, of work_in(), and of cells in the band */
    char *block;                     /* an array of timed_grid, followed by all the cells */
    param_values params;             /* the parameters, the same for every grid */
    size_t bytes, room;              /* the used and the allocated size of `block` */
} rotation;

/* Packs the test cases in order, with their expected answers. Cases with no answer are left out. */
rotation rotation_of(oracle *judge, const task_domain *domain, const trial *cases,
                     const param_values *params);

/* Returns a rotation of generated grids. If the reference solver has time, there are enough for
 * MIN_ROTATION_CELLS, MIN_ROTATION_GRIDS, and one call of a kernel that takes many inputs at once.
 * Seeds count up from `spec.seed`. Unless `divergence` is UNRELATED, each grid is a pair of similar
 * series that differ in that percentage of their elements. */
rotation generated_rotation(oracle *judge, const task_domain *domain, grid_spec spec,
                            double divergence);

/* Returns a copy with the cell type of `domain`. The expected answers are not converted. */
rotation converted_rotation(const rotation *self, const task_domain *domain);

/* Like converted_rotation, but also replaces each symbol with its index in the alphabet, if the
 * kernel's `domain` asks for that. */
rotation encoded_rotation(const rotation *self, const task_domain *domain);

const timed_grid *rotation_entry(const rotation *self, size_t index);

/* Returns a call on grid `index`, with contiguous rows. Its cells belong to the rotation. */
call rotation_call(const rotation *self, size_t index);
