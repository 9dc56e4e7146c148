/* Computes one row of totals without SIMD, for paths that move right, down and perhaps diagonally,
 * and records how each cell was reached. The record has the SIMD code's format (see choices.h), as
 * if a vector had a single lane of one byte. So wavefront_path.c can trace a path through scalar
 * and SIMD records alike. */
#include "choices.h"

ALWAYS_INLINE bool record_line(unsigned variant, slab work) {
    const uint8_t *cells = plane_line(work.plane, work.first);
    size_t width = work.plane->width;
    const number *from = work.from;
    number *to = work.to, side = NO_TOTAL;
    unsigned word = 0;
    for (size_t at = 0; at < width; at++) {
        number above = from[at];
        number total = larger(above, side) + gain(variant, cells + at * cell_size(variant));
        bool bypassed = variant & DIAGONAL && above > total;
        word = word << 2 | (above > side ? FROM_ABOVE : 0) | (bypassed ? BYPASSED : 0);
        work.record[(width - 1 - at) / STEPS_PER_BYTE] = (uint8_t)word;
        to[at] = total;
        side = variant & DIAGONAL ? larger(above, total) : total;
    }
    return !is_spoiled(side);
}

static bool advance_recording(const slab *work) {
    return SPECIALISE(record_line, LINE_VARIANTS, work->plane->variant, *work);
}

const sweep gridpath_recording_sweep = {
    .advance = advance_recording, .height = 1, .lanes = 1, .lane_bytes = 1};
