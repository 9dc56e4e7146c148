/* Where a kernel meets its grid: read-only, and against a guard page. Guard pages also catch the
 * masked and gathered loads that ASan misses. A process has one stage. */
#pragma once

#include "trials/verdict.h"

/* Pages with a wide inaccessible margin on each side. */
typedef struct {
    char *start;
    size_t size;
} guarded_memory;

enum { GUARD_BYTES = 1 << 27 };

guarded_memory guarded_map(size_t size);

/* Lays out a dense grid, which must be of the domain's type, and returns the task for it. */
const gridpath_task *stage_grid(const domain *tasks, const grid *cells, layout place);

/* Calls best, or with `with_path` best_path, on the staged grid. */
answer stage_call(const gridpath_kernel *kernel, bool with_path);
gridpath_position *staged_path(void);

/* What an access that faulted at this address says of the kernel; NO_FAULT if it is elsewhere. */
fault stage_fault(const void *address, int64_t *distance);
