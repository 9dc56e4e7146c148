#include "solver.h"

#include <stdio.h>

/* Its use of stderr cannot be linked into a shared object without -fPIC. */
gridpath_status solve(const gridpath_task *task, int64_t *total) {
    fflush(stderr);
    return gridpath_best(task, total);
}
