/* Makes "twins": grids that a kernel has never seen, each differing slightly from a timed grid in a
 * few cells. The CPU's caches and branch predictor behave as on the original, so an ordinary kernel
 * is as fast as before, but a cached answer is useless. */
#pragma once

#include "harness/worker/protocol.h"

/* A cell that can be flipped between its original value and one other, by XOR with `difference`. */
typedef struct {
    size_t offset; /* the cell's byte offset in `twins.block` */
    unsigned char difference[sizeof(double)];
} twin_switch;

typedef struct {
    size_t first, count; /* this grid's changeable cells, as a range in `twins.switches` */
    size_t turns;        /* how many flips have been made in this grid */
} twin_grid;

typedef struct {
    char *block; /* a writable copy of the buffer of timed grids */
    size_t cell_bytes;
    twin_grid *grids;
    LIST_OF(twin_switch) switches;
} twins;

twins new_twins(const task_domain *domain, const char *block, size_t bytes, size_t grid_count);
void free_twins(twins *self);

/* Changes one cell of grid `index` in the copy, to give an unseen grid. A grid with few changeable
 * cells soon runs out of variants, which then repeat. */
void next_twin(twins *self, size_t index);
