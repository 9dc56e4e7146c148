/* Finds the best total or path of a grid that has been oriented as a grid_plane (see plane.h). The
 * method depends on the grid's size: a scalar loop for tiny grids, simd/small.c for grids that fit
 * in registers, and driver.c for all others. */
#include "driver.h"
#include "plane_mapping/loops.h"

#include <stdlib.h>

/* Up to this many cells, the scalar loop finishes in less time than choosing a SIMD sweep takes. */
enum { TINY_CELLS = 64 };
_Static_assert((int)TINY_CELLS <= (int)ROOM_TOTALS, "a tiny plane's line fits the stack");

static bool find_small_total(const sweep_set *set, const grid_plane *plane,
                             gridpath_answer *answer) {
    number best = 0;
    size_t type = NARROWEST_LANES + (!REAL && plane->variant & WIDE_CELLS);
    if (!set->small[type](plane, &best) || best == NO_TOTAL)
        return false;
    give_total(answer, plane->variant & NEGATED ? -best : best);
    return true;
}

static gridpath_status find_total(driver *self, const grid_plane *plane, gridpath_answer *answer) {
    /* Without SIMD sweeps, two_arrays.c (32-bit totals) is faster than blocked.c (64-bit
     * totals). */
    if (!self->vectorised && suits_two_arrays(plane))
        return gridpath_roll_two_arrays(plane, true, &answer->total);
    if (!gridpath_driver_allocate(self, plane, self->vectorised ? 2 : 1))
        return GRIDPATH_NO_MEMORY;
    return drive_plane(self, plane, answer, NULL, NULL);
}

/* Returns whether SIMD is worth its setup cost. On few cells it is not, except for a wavefront's
 * path, whose traceback bits are slow to record in scalar code. */
static bool repays_vectors(const grid_plane *plane, const gridpath_answer *answer) {
    return plane->lines * plane->width >= 1024 || (plane->kind == WAVEFRONT && answer->path);
}

/* Returns the widest instruction set, from `set` downward, for which the plane is large enough. */
static const sweep_set *set_for(const sweep_set *set, const grid_plane *plane, bool is_small) {
    size_t cell = cell_size(plane->variant),
           slots = plane->kind == WAVEFRONT ? plane->lines : plane->width;
    if (!is_small && plane->kind == WAVEFRONT)
        return set_for_wavefront(set, min_size(plane->lines, plane->width) * cell);
    while (set->narrower && (is_small ? slots * (cell + (cell == 1)) < set->least.small_slots
                                      : slots * cell < set->least.front_line))
        set = set->narrower;
    return set;
}

static void to_grid_coordinates(const grid_plane *plane, gridpath_position *path, size_t length) {
    for (size_t i = 0; plane->transposed && i < length; i++)
        path[i] = (gridpath_position){path[i].col, path[i].row};
    for (size_t i = 0; plane->stagger && i < length; i++)
        path[i].col += path[i].row / 2;
}

gridpath_status TYPED(gridpath_sweep)(const sweep_set *set, const grid_plane *plane,
                                      gridpath_answer *answer) {
    number room[ROOM_TOTALS];
    if (!answer->path && plane->lines * plane->width <= TINY_CELLS)
        return roll_for_total(plane, room, answer);
    if (set && !answer->path && find_small_total(set_for(set, plane, true), plane, answer))
        return GRIDPATH_OK;
    set = set ? set_for(set, plane, false) : NULL;
    driver self = gridpath_driver(repays_vectors(plane, answer) ? set : NULL, plane);
    self.room = room;
    path_fn *find_path = plane->kind == WAVEFRONT       ? gridpath_wavefront_path
                         : is_one_sided(plane->variant) ? gridpath_one_sided_path
                                                        : gridpath_front_path;
    gridpath_status status = (answer->path ? find_path : find_total)(&self, plane, answer);
    if (self.allocation)
        free(self.allocation);
    if (status == GRIDPATH_OK && answer->path)
        to_grid_coordinates(plane, answer->path, answer->length);
    return status;
}
