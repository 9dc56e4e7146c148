/* Finds a best path that moves right, down and perhaps diagonally. The forward pass records how
 * each cell was reached, and those bits are then followed back from the last cell. choices.h has
 * their format. */
#include "driver.h"

#include <stdlib.h>
#include <string.h>

size_t gridpath_follow_choices(const recorded_slab *part, size_t start, size_t end, size_t at,
                               gridpath_position **next) {
    size_t width = end - start;
    at -= start;
    /* The sizes below are all powers of two, so shifts and masks replace divisions. A division for
     * each cell would be most of the loop's time. */
    size_t word_bits = min_size(part->by->lane_bytes, MAX_WORD_BYTES) * 8,
           height = part->by->height;
    size_t lanes = part->by->lanes, stripes = height / lanes;
    int stripe_shift = __builtin_ctzl(stripes);

    gridpath_position *out = *next;
    for (size_t depth = part->count; depth-- > 0;) {
        /* The lines' words of traceback bits are stored side by side, and `slot` is this line's
         * index among them. The line was computed in vector depth % stripes, in lane lanes - 1 -
         * depth / stripes. */
        size_t slot = (depth & (stripes - 1)) * lanes + lanes - 1 - (depth >> stripe_shift);
        bool from_right = false;
        for (;; at--, from_right = true) {
            /* Find the cell's two bits. The cell was computed in step depth + at, and the slab's
             * last step is width + count - 2. Later steps are stored first, so `age` bits of this
             * line come before the cell's. Of those, `within` are in the cell's own word. The rest
             * fill whole words, which are `height` words apart because the lines' words are
             * interleaved. */
            INVARIANT(at < width);
            size_t age = 2 * (width + part->count - 2 - depth - at);
            size_t within = age & (word_bits - 1);
            size_t bit = (age - within) * height + slot * word_bits + within;
            INVARIANT(bit / 8 < choices_bytes(height, part->count, width));
            unsigned choice = part->record[bit / 8] >> bit % 8;
            if (from_right && choice & BYPASSED)
                break;
            *--out = (gridpath_position){(uint32_t)(part->first + depth), (uint32_t)(start + at)};
            if (at == 0 || choice & FROM_ABOVE)
                break;
        }
    }
    *next = out;
    return start + at;
}

static size_t size_of_choices(const recorded_slab *part, size_t width) {
    return choices_bytes(part->by->height, part->count, width);
}

static void retrace_slabs(const grid_plane *plane, const recorded_slab *parts, size_t count,
                          gridpath_answer *answer) {
    gridpath_position *end = answer->path + plane->lines + plane->width - 1, *start = end;
    size_t at = plane->width - 1;
    while (count-- > 0)
        at = gridpath_follow_choices(&parts[count], 0, plane->width, at, &start);
    do
        *--start = (gridpath_position){0, (uint32_t)at};
    while (at-- > 0);

    answer->length = (size_t)(end - start);
    memmove(answer->path, start, answer->length * sizeof *start);
}

gridpath_status gridpath_wavefront_path(driver *self, const grid_plane *plane,
                                        gridpath_answer *answer) {
    /* A slab's traceback data always takes the room of its sweep's full height. Only the last slab
     * can have fewer lines than that, so room for one extra slab of the greatest height is
     * enough. */
    size_t tallest = self->vectorised ? MAX_SLAB_HEIGHT : 1;
    size_t record_bytes = choices_bytes(plane->lines + tallest, tallest, plane->width);
    if (!gridpath_driver_allocate(self, plane, 2))
        return GRIDPATH_NO_MEMORY;
    recorded_slab *parts = malloc(plane->lines * sizeof *parts + record_bytes);
    if (!parts)
        return GRIDPATH_NO_MEMORY;
    recording record = {(uint8_t *)(parts + plane->lines), SIZE_MAX, .parts = parts};
    gridpath_status status = drive_plane(self, plane, answer, &record, size_of_choices);
    INVARIANT(record.next <= (uint8_t *)(parts + plane->lines) + record_bytes);
    if (status == GRIDPATH_OK)
        retrace_slabs(plane, parts, record.count, answer);
    free(parts);
    return status;
}
