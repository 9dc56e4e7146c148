/* Finds a best path when moves go only down or down-right, which plane.h calls a one-sided front. A
 * cell has just two predecessors, so one bit records which was best. That is cheaper than
 * recomputing totals. choices.h has the layout. */
#include "driver.h"

#include <string.h>

enum { SLAB_LINES = 8 * sizeof(front_word) }; /* each line takes one bit of a front_word */

ALWAYS_INLINE void record_lines(unsigned variant, slab work) {
    size_t width = work.plane->width;
    front_word *words = memset(work.record, 0, width * sizeof *words);
    const number *from = work.from;
    number *to = work.to;
    for (size_t line = work.first; line < work.first + work.count; line++, from = to) {
        const uint8_t *cells = plane_line(work.plane, line);
        number left = NO_TOTAL;
        for (size_t at = 0; at < width; at++) {
            number above = from[at];
            words[at] = words[at] << 1 | (left > above);
            to[at] = larger(left, above) + gain(variant, cells + at * cell_size(variant));
            left = above;
        }
    }
}

static bool advance_one_sided(const slab *work) {
    SPECIALISE(record_lines, NEGATED, work->plane->variant, *work);
    return true;
}

const sweep gridpath_one_sided_sweep = {.advance = advance_one_sided, .height = SLAB_LINES};

static size_t size_of_words(const recorded_slab *part, size_t width) {
    INVARIANT((part->first - 1) % SLAB_LINES == 0);
    return width * sizeof(front_word);
}

gridpath_status gridpath_one_sided_path(driver *self, const grid_plane *plane,
                                        gridpath_answer *answer) {
    size_t width = plane->width, last = plane->lines - 1,
           slabs = round_up(last, SLAB_LINES) / SLAB_LINES;
    if (!gridpath_driver_allocate(self, plane, 2 + slabs))
        return GRIDPATH_NO_MEMORY;
    front_word *record = (void *)(self->boundaries + 2 * width);
    recording every_slab = {(uint8_t *)record, .most_lines = SLAB_LINES};
    gridpath_status status = drive_plane(self, plane, answer, &every_slab, size_of_words);
    if (status != GRIDPATH_OK)
        return status;

    gridpath_position *path = answer->path;
    size_t line = last, at = width - 1;
    for (size_t index = slabs; index-- > 0;) {
        /* The word to the left is loaded before it is known to be needed, so that no iteration
         * waits for a load. At position 0 that word belongs to the preceding array in the same
         * allocation. It is safe to read, and is never chosen. */
        const front_word *words = record + index * width;
        front_word word = words[at], left = (words + at)[-1];
        for (front_word bit = 1; line > index * SLAB_LINES; line--, bit <<= 1) {
            INVARIANT(at < width && at <= line);
            path[line] = (gridpath_position){(uint32_t)line, (uint32_t)at};
            front_word turns = word & bit;
            word = turns ? left : word;
            at -= turns != 0;
            left = (words + at)[-1];
        }
    }
    path[0] = (gridpath_position){0, 0};
    answer->length = plane->lines;
    return GRIDPATH_OK;
}
