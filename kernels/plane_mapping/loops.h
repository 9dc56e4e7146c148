/* Scalar loops that compute a grid's totals one line (row or column) at a time, shared by `rolling`
 * and the faster kernels. Each line's totals go to `to`, and the previous line's are in `from`.
 * `to` may be the same array as `from`.
 *
 * In a "wavefront", paths move right, down and perhaps diagonally. In a "front", every move goes to
 * the next line. plane.h describes both.
 *
 * Keep the order of the operands of larger(): it returns a NaN only if the NaN is the second. */
#pragma once

#include "plane.h"

/* Computes one line of a wavefront. Returns false if its totals reach a NaN or overflow. */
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

/* Advances `totals`, in place, from the plane's first line to its last. Returns false if a
 * wavefront meets a NaN or an overflow. */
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

/* Finds the best total, or returns SPOILED after a NaN or an overflow. `totals` is a scratch buffer
 * for one line. */
ALWAYS_INLINE gridpath_status roll_for_total(const grid_plane *plane, number *totals,
                                             gridpath_answer *answer) {
    bool sound = gridpath_first_boundary(plane, totals) &&
                 SPECIALISE(roll_plane, LINE_VARIANTS, plane->variant, *plane, totals);
    return sound ? gridpath_read_answer(plane, totals, answer, NULL) : SPOILED;
}

/* Whether gridpath_roll_two_arrays() can take this plane. It must be a front of 8-bit cells whose
 * totals fit 32 bits, and large enough for vectors to pay off. */
static inline bool suits_two_arrays(const grid_plane *plane) {
    return !REAL && plane->kind == FRONT && !(plane->variant & WIDE_CELLS) && plane->width >= 16 &&
           (!plane->transposed || plane->lines >= 16) && plane->lines <= INT32_MAX / UINT8_MAX;
}

/* Computes a front's best total, alternating between two arrays of 32-bit totals. If the lines are
 * the grid's columns, `blocked` makes it read four columns in each pass over the rows. */
gridpath_status gridpath_roll_two_arrays(const grid_plane *plane, bool blocked, int64_t *total);
