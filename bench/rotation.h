/* A rotation is the set of grids that timed calls cycle through, packed into one buffer that is
 * sent to the timer process. */
#pragma once

#include "harness/worker/protocol.h"

/* The total number of cells, and of grids, that a generated rotation should reach. With fewer
 * cells, the CPU's branch predictor would learn the grids. With only one grid, a kernel could
 * remember its answer. */
enum { MIN_ROTATION_CELLS = 1 << 18, MIN_ROTATION_GRIDS = 2 };

/* The `divergence` value that means two independently generated series, rather than near copies. */
#define UNRELATED (-1.0)

typedef struct {
    gridpath_cell_type type;
    /* `count` is the number of grids. `cells` is their total number of cells, times the values per
     * element if a grid is a pair of series. `open_cells` counts only the cells that a path may
     * visit when it must stay in a band around the diagonal. */
    size_t count, cells, open_cells;
    char *block;         /* the buffer: one timed_grid per grid, then all the cells */
    param_values params; /* the parameters, the same for every grid */
    size_t bytes, room;  /* the used and the allocated size of `block` */
} rotation;

/* Packs the test cases in order, with their expected answers. Cases with no answer are left out. */
rotation rotation_of(oracle *judge, const task_domain *domain, const trial *cases,
                     const param_values *params);

/* Returns a rotation of generated grids, with seeds that count up from `spec.seed`. It has at least
 * MIN_ROTATION_GRIDS grids, or more if the kernel takes more in one call. Further grids are added
 * until there are MIN_ROTATION_CELLS cells, or the reference solver runs short of time. Unless
 * `divergence` is UNRELATED, each grid is a pair of series that differ in `divergence` percent of
 * their elements. */
rotation generated_rotation(oracle *judge, const task_domain *domain, grid_spec spec,
                            double divergence);

/* Returns a copy with the cell type of `domain`. The expected answers are not converted. */
rotation converted_rotation(const rotation *self, const task_domain *domain);

/* Like converted_rotation, but if `domain` says that the kernel wants letters as numbers, also
 * replaces each letter of a sequence with its index in the alphabet. */
rotation encoded_rotation(const rotation *self, const task_domain *domain);

const timed_grid *rotation_entry(const rotation *self, size_t index);

/* Returns a call on grid `index`, with contiguous rows. Its cells belong to the rotation. */
call rotation_call(const rotation *self, size_t index);
