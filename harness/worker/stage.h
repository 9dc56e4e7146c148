/* Where a kernel meets its grid: read-only, and against a guard page. Guard pages also catch the
 * masked and gathered loads that ASan misses. Each part of a grid has guard pages of its own.
 * A process has one stage. */
#pragma once

#include "protocol.h"

/* Lays out a dense grid, which must be of the domain's type, and returns the task for it. NULL if
 * the layout is sparse and the system has no room for it. */
const ruled_task *stage_grid(const task_domain *domain, const grid *cells, grid_layout layout);

/* Names the fault for a bad access at this address, or returns NO_FAULT if the address is not in or
 * near the grid. For an over-read, it sets `*touched`. */
fault stage_fault(const void *address, overreach *touched);
