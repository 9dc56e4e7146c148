/* `blocked` is the fastest scalar kernel, and the fallback for lines that the SIMD code rejects. A
 * single line is one long chain of dependent operations. Computing several lines in each pass gives
 * the CPU several chains to overlap, and the totals of the lines in between stay in registers. */
#include "plane_mapping/loops.h"
#include "snapshots.h"

#include <string.h>

enum { WAVEFRONT_LINES = 4, FRONT_LINES = 2 };

ALWAYS_INLINE bool wavefront_pass(unsigned variant, const grid_plane *plane, size_t first,
                                  const number *from, number *to) {
    const uint8_t *cells[WAVEFRONT_LINES];
    /* for each line, the better total of its next cell's left and diagonal predecessors */
    number side[WAVEFRONT_LINES];
    UNROLLED
    for (size_t i = 0; i < WAVEFRONT_LINES; i++) {
        cells[i] = plane_line(plane, first + i);
        side[i] = NO_TOTAL;
    }
    for (size_t at = 0; at < plane->width; at++) {
        number above = from[at];
        UNROLLED
        for (size_t i = 0; i < WAVEFRONT_LINES; i++) {
            number total =
                larger(above, side[i]) + gain(variant, cells[i] + at * cell_size(variant));
            side[i] = variant & DIAGONAL ? larger(above, total) : total;
            above = total;
        }
        to[at] = above;
    }
    bool spoiled = false;
    UNROLLED
    for (size_t i = 0; i < WAVEFRONT_LINES; i++)
        spoiled |= is_spoiled(side[i]);
    return !spoiled;
}

/* A sliding window over a line: the latest total, and the larger of the latest two. */
typedef struct {
    number last, best_of_two;
} window;

/* Pushes the next total into the window, and returns the largest of the latest three. */
ALWAYS_INLINE number slide(window *line, number next) {
    number best = larger(next, line->best_of_two);
    *line = (window){next, larger(line->last, next)};
    return best;
}

/* Computes two lines of a front. The second runs one cell behind the first, so that each cell's
 * three predecessors are ready. The plane must be at least two cells wide. */
ALWAYS_INLINE void front_pass(unsigned variant, const grid_plane *plane, size_t first,
                              const number *from, number *to) {
    const uint8_t *upper = plane_line(plane, first), *lower = upper + plane->line_pitch;
    size_t pitch = plane->cell_pitch, last = plane->width - 1;
    window old = {from[0], from[0]}, middle = {NO_TOTAL, NO_TOTAL};
    slide(&middle, slide(&old, from[1]) + gain(variant, upper));
    UNROLLED_TWICE
    for (size_t at = 1; at < last; at++) {
        number total = slide(&old, from[at + 1]) + gain(variant, upper + at * pitch);
        to[at - 1] = slide(&middle, total) + gain(variant, lower + (at - 1) * pitch);
    }
    number total = old.best_of_two + gain(variant, upper + last * pitch);
    to[last - 1] = slide(&middle, total) + gain(variant, lower + (last - 1) * pitch);
    to[last] = middle.best_of_two + gain(variant, lower + last * pitch);
}

ALWAYS_INLINE bool advance_lines(unsigned variant, const slab *work) {
    const grid_plane plane = *work->plane;
    const number *from = work->from;
    number *to = work->to;
    size_t line = work->first, end = line + work->count;
    if (plane.width == 1) {
        number total = *from;
        for (; line < end; line++)
            total += gain(variant, plane_line(&plane, line));
        *to = total;
        return plane.kind == FRONT || !is_spoiled(total);
    }
    if (plane.kind == WAVEFRONT) {
        for (; plane.width > 2 && line + WAVEFRONT_LINES <= end; line += WAVEFRONT_LINES, from = to)
            if (!wavefront_pass(variant, &plane, line, from, to))
                return false;
        for (; line < end; line++, from = to)
            if (!wavefront_line(variant, plane_line(&plane, line), plane.width, from, to))
                return false;
    } else {
        for (; !is_one_sided(variant) && line + FRONT_LINES <= end; line += FRONT_LINES, from = to)
            front_pass(variant, &plane, line, from, to);
        for (; line < end; line++, from = to)
            front_line(variant, plane_line(&plane, line), plane.cell_pitch, plane.width, from, to);
    }
    return true;
}

static bool advance_blocked(const slab *work) {
    INVARIANT(is_sound_slab(work));
    INVARIANT(!work->record || work->plane->kind == FRONT);
    size_t spacing = work->record ? snapshot_spacing(sizeof(number)) : work->count;
    size_t bytes = work->plane->width * sizeof(number), end = work->first + work->count;
    for (slab part = *work; part.first < end; part.first += spacing, part.from = part.to) {
        part.count = min_size(spacing, end - part.first);
        if (part.record)
            part.record = (uint8_t *)memcpy(part.record, part.from, bytes) + bytes;
        if (!SPECIALISE(advance_lines, LINE_VARIANTS, work->plane->variant, &part))
            return false;
    }
    return true;
}

const sweep gridpath_blocked_sweep = {
    .advance = advance_blocked, .height = 64, .lane_bytes = sizeof(number)};
