/* Stages a grid: copies it into read-only memory for the kernel to read. An inaccessible guard page
 * next to the copy catches stray reads, even the masked and gathered SIMD loads that ASan misses.
 * If the input is two series, each series has its own guard pages. A process stages one grid at a
 * time. */
#pragma once

#include "protocol.h"

/* Copies the grid into guarded memory, and returns the arguments to call the kernel with. The
 * grid's cell type must be `domain->type`. Returns NULL if the layout's gaps between rows are too
 * large to map. */
const ruled_task *stage_grid(const task_domain *domain, const grid *cells, grid_layout layout);

/* Returns the kind of fault that a bad access at this address is, or NO_FAULT if the address is not
 * in or near the grid. For an access outside the grid, `*touched` says how far outside. */
fault stage_fault(const void *address, overreach *touched);
