/* A problem that has a sweep maps onto a plane of lines, on which the total is maximised in one of
 * two ways:
 *
 *     WAVEFRONT        [diagonal] above          FRONT     above-left  above  above-right
 *                         left    cell                                 cell
 *
 * A wavefront runs from corner to corner; a front from any cell of the first line to any of the
 * last. The totals of one line are a "boundary": all that later lines need of earlier ones. */
#pragma once

#include "inlining.h"
#include "task.h"

/* The total of what lies off the plane. It loses every comparison, and nothing is ever added to it.
 */
#define OFF_PLANE INT64_MIN

typedef enum { WAVEFRONT, FRONT } plane_kind;

/* A variant is what an inner loop is specialised on: 32-bit cells, cells negated for the goal min,
 * and a wavefront's diagonal move, in any combination. */
enum { WIDE_CELLS = 1, NEGATED = 2, DIAGONAL = 4 };

typedef struct {
    plane_kind kind;
    unsigned variant;
    const uint8_t *cells;
    size_t lines, width;
    size_t line_pitch, cell_pitch; /* in bytes */
    size_t stagger;                /* line n starts n / 2 times this many bytes to the right */
    bool transposed;               /* lines are the grid's columns */
} grid_plane;

/* The task must be valid, have a path, and name a problem that has a sweep. */
grid_plane gridpath_plane_of(const gridpath_task *task);

void gridpath_first_boundary(const grid_plane *plane, int64_t *boundary);

/* Where on the last line a best path ends. */
size_t gridpath_best_end(const grid_plane *plane, const int64_t *last_boundary);

static inline int64_t plane_answer(const grid_plane *plane, int64_t maximum) {
    return plane->variant & NEGATED ? -maximum : maximum;
}

static inline const uint8_t *plane_line(const grid_plane *plane, size_t line) {
    return plane->cells + line * plane->line_pitch + line / 2 * plane->stagger;
}

ALWAYS_INLINE size_t cell_size(unsigned variant) {
    return variant & WIDE_CELLS ? 4 : 1;
}

/* Whether a load stays between the plane's first cell and its last. It may stray off its line. */
static inline bool plane_contains(const grid_plane *plane, const uint8_t *from, size_t bytes) {
    const uint8_t *last =
        plane_line(plane, plane->lines - 1) + (plane->width - 1) * plane->cell_pitch;
    return from >= plane->cells && from + bytes <= last + cell_size(plane->variant);
}

/* What a path gains from the cell at this address. */
ALWAYS_INLINE int64_t gain(unsigned variant, const void *cell) {
    int64_t value = variant & WIDE_CELLS ? *(const int32_t *)cell : *(const uint8_t *)cell;
    return variant & NEGATED ? -value : value;
}
