/* A front's cells do not depend on each other, so a plain loop from one array of 32-bit totals to
 * another is one that compilers vectorise. */
#pragma once

#include "plane.h"

/* The totals must be unable to overflow, and the plane large enough to repay the vectors. */
static inline bool suits_two_arrays(const grid_plane *plane) {
    return !REAL && plane->kind == FRONT && !(plane->variant & WIDE_CELLS) && plane->width >= 16 &&
           (!plane->transposed || plane->lines >= 16) && plane->lines <= INT32_MAX / UINT8_MAX;
}

/* With `blocked`, lines that are the grid's columns are read from it four at a time. */
gridpath_status gridpath_roll_two_arrays(const grid_plane *plane, bool blocked, int64_t *total);
