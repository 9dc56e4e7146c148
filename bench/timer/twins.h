/* An endless supply of grids that a kernel has never seen. Each differs from a grid of the rotation
 * in a few cells, and only slightly. The CPU's caches and branch predictor fare as they do on the
 * original, and so does honest code, but a remembered answer is of no use. */
#pragma once

#include "harness/worker/protocol.h"

/* A cell that alternates between two values. */
typedef struct {
    size_t offset; /* in the block */
    unsigned char difference[sizeof(double)];
} twin_switch;

typedef struct {
    size_t first, count; /* of its switches */
    size_t turns;
} twin_grid;

typedef struct {
    char *block; /* a copy of the rotation's */
    size_t cell_bytes;
    twin_grid *grids;
    LIST_OF(twin_switch) switches;
} twins;

twins new_twins(const task_domain *domain, const char *block, size_t bytes, size_t grid_count);
void free_twins(twins *self);

/* Changes one cell of this grid of the copy. A grid with few open cells has few twins, which then
 * come round again. */
void next_twin(twins *self, size_t index);
