/* Computes the totals of a plane's first line, and reads the answer from those of its last line. A
 * plane is a grid seen as a series of rows or columns (see plane.h). */
#include "plane.h"

ALWAYS_INLINE void fill_first(unsigned variant, grid_plane plane, number *boundary) {
    if (plane.kind == FRONT) {
        for (size_t at = 0; at < plane.width; at++)
            boundary[at] = gain(variant, plane.cells + at * plane.cell_pitch);
        for (size_t at = 1; is_one_sided(plane.variant) && at < plane.width; at++)
            boundary[at] = NO_TOTAL;
        return;
    }
    number total = 0;
    for (size_t at = 0; at < plane.width; at++)
        boundary[at] = total += gain(variant, plane.cells + at * cell_size(variant));
}

bool gridpath_first_boundary(const grid_plane *plane, number *boundary) {
    SPECIALISE(fill_first, GAIN_VARIANTS, plane->variant, *plane, boundary);
    return !is_spoiled(boundary[plane->width - 1]);
}

gridpath_status gridpath_read_answer(const grid_plane *plane, const number *last_boundary,
                                     gridpath_answer *answer, size_t *best_end) {
    for (size_t at = 0; REAL && plane->kind == FRONT && at < plane->width; at++)
        if (is_spoiled(last_boundary[at]))
            return SPOILED;
    size_t end = plane->width - 1;
    number best = last_boundary[end];
    for (size_t at = plane->kind == FRONT && !is_one_sided(plane->variant) ? end : 0; at-- > 0;) {
        end = last_boundary[at] >= best ? at : end;
        best = larger(best, last_boundary[at]);
    }
    if (REAL && best == NO_TOTAL)
        return GRIDPATH_NO_PATH;
    give_total(answer, plane->variant & NEGATED ? -best : best);
    if (best_end)
        *best_end = end;
    return GRIDPATH_OK;
}
