/* One line of a plane in plain 64-bit arithmetic, without branches. `to` may be `from`. */
#pragma once

#include "plane.h"

ALWAYS_INLINE void wavefront_line(unsigned variant, const uint8_t *cells, size_t width,
                                  const int64_t *from, int64_t *to) {
    int64_t left = OFF_PLANE, diagonal = OFF_PLANE;
    for (size_t at = 0; at < width; at++) {
        int64_t above = from[at];
        int64_t upper = variant & DIAGONAL ? max64(diagonal, above) : above;
        if (variant & DIAGONAL)
            KEEP_APART(upper);
        to[at] = left = max64(left, upper) + gain(variant, cells + at * cell_size(variant));
        diagonal = above;
    }
}

ALWAYS_INLINE void front_line(unsigned variant, const uint8_t *cells, size_t pitch, size_t width,
                              const int64_t *from, int64_t *to) {
    int64_t above = from[0], above_or_left = above;
    for (size_t at = 0; at + 1 < width; at++) {
        int64_t right = from[at + 1];
        to[at] = max64(above_or_left, right) + gain(variant, cells + at * pitch);
        above_or_left = max64(above, right);
        above = right;
    }
    to[width - 1] = above_or_left + gain(variant, cells + (width - 1) * pitch);
}
