/* A NaN or a winning infinity is a bad cell. It makes a task invalid if some path could use it,
 * were there no walls. Once that is ruled out, the kernels take every cell that is not finite for a
 * wall. */
#pragma once

#include "recurrence.h"

/* GRIDPATH_OK, GRIDPATH_INVALID or GRIDPATH_NO_MEMORY. Whole cells are never bad. */
gridpath_status gridpath_check_cells(const recurrence *problem);
