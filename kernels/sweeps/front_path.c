/* A front's path: a boundary is kept every SPACING lines. Between two of them the path lies in a
 * cone that opens upward from its known cell, and only that cone is computed again. */
#include "line.h"
#include "path.h"

#include <string.h>

enum { SPACING = 32 }; /* at most 64 bits every 32 lines: two bits a cell */

/* Fills in the path's lines [top, bottom), given its cell on `bottom` and the boundary of `top`. */
ALWAYS_INLINE void retrace(unsigned variant, const grid_plane *plane, const number *boundary,
                           size_t top, size_t bottom, gridpath_position *path) {
    number cone[SPACING][2 * SPACING + 1];
    size_t tip = path[bottom].col;
    size_t origin = tip - min_size(tip, bottom - top); /* the position of cone[...][0] */

    /* On `line` the path is within bottom - line positions of the tip. One more is computed on each
     * side, because front_line() takes the ends of its range for the plane's, and gets them wrong.
     */
    for (size_t line = top; line < bottom; line++) {
        size_t reach = bottom - line + (line > top);
        size_t low = tip - min_size(tip, reach),
               width = min_size(tip + reach + 1, plane->width) - low;
        INVARIANT(low >= origin && low - origin + width <= 2 * SPACING + 1);
        number *totals = &cone[line - top][low - origin];
        if (line == top)
            memcpy(totals, boundary + low, width * sizeof *totals);
        else
            front_line(variant, plane_line(plane, line) + low * plane->cell_pitch,
                       plane->cell_pitch, width, &cone[line - top - 1][low - origin], totals);
    }

    for (size_t line = bottom, at = tip; line-- > top;) {
        const number *totals = cone[line - top];
        size_t left = at - (at > 0), right = at + (at + 1 < plane->width);
        at = totals[left - origin] > totals[at - origin] ? left : at;
        at = totals[right - origin] > totals[at - origin] ? right : at;
        path[line] = (gridpath_position){(uint32_t)line, (uint32_t)at};
    }
}

gridpath_status gridpath_front_path(driver *self, const grid_plane *plane,
                                    gridpath_answer *answer) {
    size_t last = plane->lines - 1, spans = round_up(last, SPACING) / SPACING;
    if (!gridpath_driver_allocate(self, plane, spans + 1))
        return GRIDPATH_NO_MEMORY;

    /* Every sweep takes at least SPACING lines at once, so one call covers a span. */
    number *boundary = self->boundaries;
    if (!gridpath_first_boundary(plane, boundary))
        return SPOILED;
    for (size_t top = 0; top < last; top += SPACING, boundary += plane->width) {
        slab work = {
            plane, top + 1,      min_size(SPACING, last - top), boundary, boundary + plane->width,
            NULL,  self->scratch};
        gridpath_drive(self, &work);
        INVARIANT(work.count == min_size(SPACING, last - top));
    }

    size_t end = 0;
    gridpath_status status = gridpath_read_answer(plane, boundary, answer, &end);
    if (status != GRIDPATH_OK)
        return status;
    answer->length = plane->lines;
    answer->path[last] = (gridpath_position){(uint32_t)last, (uint32_t)end};
    for (size_t span = spans; span-- > 0;)
        SPECIALISE(retrace, GAIN_VARIANTS, plane->variant, plane,
                   self->boundaries + span * plane->width, span * SPACING,
                   min_size((span + 1) * SPACING, last), answer->path);
    return GRIDPATH_OK;
}
