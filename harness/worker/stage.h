/* Stages a grid: copies it into read-only memory next to a guard page, where the kernel reads it.
 * Guard pages also catch the masked and gathered loads that ASan misses. If the input is two
 * series, each has its own guard pages. A process stages one grid at a time. */
#pragma once

#include "protocol.h"

/* Copies the grid, which must have the domain's cell type, into guarded memory, and returns the
 * task to pass to the kernel. Returns NULL if the layout's gaps between rows are too large to
 * map. */
const ruled_task *stage_grid(const task_domain *domain, const grid *cells, grid_layout layout);

/* Returns the kind of fault that a bad access at this address is, or NO_FAULT if the address is not
 * in or near the grid. For an access outside the grid, `*touched` says how far outside. */
fault stage_fault(const void *address, overreach *touched);
