/* The scalar wavefront that records its choices: a sweep of one line, in one lane of one byte. */
#include "choices.h"

ALWAYS_INLINE void record_line(unsigned variant, slab work) {
    const uint8_t *cells = plane_line(work.plane, work.first);
    size_t width = work.plane->width;
    int64_t side = OFF_PLANE;
    unsigned word = 0;
    for (size_t at = 0; at < width; at++) {
        int64_t above = work.from[at];
        int64_t total = max64(side, above) + gain(variant, cells + at * cell_size(variant));
        bool bypassed = variant & DIAGONAL && above > total;
        word = word << 2 | (above > side ? FROM_ABOVE : 0) | (bypassed ? BYPASSED : 0);
        work.choices[(width - 1 - at) / STEPS_PER_BYTE] = (uint8_t)word;
        work.to[at] = total;
        side = variant & DIAGONAL ? max64(total, above) : total;
    }
}

static bool advance(const slab *work) {
    SPECIALISE(record_line, work->plane->variant, *work);
    return true;
}

const sweep gridpath_recording_sweep = {
    .advance = advance, .height = 1, .lanes = 1, .lane_bytes = 1};
