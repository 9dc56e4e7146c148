/* One line of a plane in plain arithmetic, without branches. `to` may be `from`. The second operand
 * of each larger() is the one that plane.h says must pass a NaN on. */
#pragma once

#include "plane.h"

/* False if the line is spoiled. */
ALWAYS_INLINE bool wavefront_line(unsigned variant, const uint8_t *cells, size_t width,
                                  const number *from, number *to) {
    number left = NO_TOTAL, diagonal = NO_TOTAL;
    for (size_t at = 0; at < width; at++) {
        number above = from[at];
        number upper = variant & DIAGONAL ? larger(diagonal, above) : above;
        if (variant & DIAGONAL && !REAL)
            KEEP_APART(upper);
        to[at] = left = larger(upper, left) + gain(variant, cells + at * cell_size(variant));
        diagonal = above;
    }
    return !is_spoiled(left);
}

ALWAYS_INLINE void front_line(unsigned variant, const uint8_t *cells, size_t pitch, size_t width,
                              const number *from, number *to) {
    number above = from[0], above_or_left = above;
    for (size_t at = 0; at + 1 < width; at++) {
        number right = from[at + 1];
        to[at] = (is_one_sided(variant) ? above_or_left : larger(right, above_or_left)) +
                 gain(variant, cells + at * pitch);
        above_or_left = larger(above, right);
        above = right;
    }
    to[width - 1] = above_or_left + gain(variant, cells + (width - 1) * pitch);
}

/* Takes the first boundary to the last, in place. False if a line is spoiled. */
ALWAYS_INLINE bool roll_plane(unsigned variant, grid_plane plane, number *totals) {
    for (size_t line = 1; line < plane.lines; line++) {
        const uint8_t *cells = plane_line(&plane, line);
        if (plane.kind == FRONT)
            front_line(variant, cells, plane.cell_pitch, plane.width, totals, totals);
        else if (!wavefront_line(variant, cells, plane.width, totals, totals))
            return false;
    }
    return true;
}

/* The totals must be unable to overflow, and the plane large enough to repay the vectors. */
static inline bool suits_two_arrays(const grid_plane *plane) {
    return !REAL && plane->kind == FRONT && !(plane->variant & WIDE_CELLS) && plane->width >= 16 &&
           (!plane->transposed || plane->lines >= 16) && plane->lines <= INT32_MAX / UINT8_MAX;
}

/* With `blocked`, lines that are the grid's columns are read from it four at a time. */
gridpath_status gridpath_roll_two_arrays(const grid_plane *plane, bool blocked, int64_t *total);
