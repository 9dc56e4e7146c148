/* A problem that has a sweep maps onto a plane of lines, on which the total is maximised in one of
 * two ways:
 *
 *     WAVEFRONT        [diagonal] above          FRONT     above-left  above  above-right
 *                         left    cell                                 cell
 *
 * A wavefront runs from corner to corner; a front from any cell of the first line to any of the
 * last. A one-sided front lacks above-right, and runs from corner to corner. The totals of one line
 * are a "boundary": all that later lines need of earlier ones. What lies off the plane has
 * NO_TOTAL.
 *
 * Real cells are not tested as they are loaded. A NaN, a winning infinity or an overflow to one
 * spoils a total, and each maximum passes a NaN on: from the left in a wavefront, and from above in
 * a front. So the damage shows at the end of a wavefront's line, or on a front's last line. */
#pragma once

#include "basics/inlining.h"
#include "basics/number.h"

/* Not an answer: a total was spoiled, and the general kernel must find out whether that matters. */
#define SPOILED GRIDPATH_UNSUPPORTED

typedef enum { WAVEFRONT, FRONT } plane_kind;

/* A variant is what an inner loop is specialised on: 32-bit whole cells, cells negated for the goal
 * min, and a wavefront's diagonal move or a front's one side, in any combination. */
enum { WIDE_CELLS = 1, NEGATED = 2, DIAGONAL = 4, ONE_SIDED = 4 };

/* The bits that this type of total needs code for: to read a cell, on a front, and on any line. */
enum {
    GAIN_VARIANTS = NEGATED | (REAL ? 0 : WIDE_CELLS),
    FRONT_VARIANTS = GAIN_VARIANTS | (REAL ? ONE_SIDED : 0),
    LINE_VARIANTS = GAIN_VARIANTS | DIAGONAL,
};

/* The variant must be a front's. */
ALWAYS_INLINE bool is_one_sided(unsigned variant) {
    return variant & FRONT_VARIANTS & ONE_SIDED;
}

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

/* Solves a valid task whose problem has a plane, or returns SPOILED. `set` holds the vector sweeps
 * that it may use (see sweeps/sweep.h), or is NULL for scalar code alone. */
struct sweep_set;
typedef gridpath_status plane_fn(const struct sweep_set *set, const gridpath_task *task,
                                 gridpath_answer *answer);

#define gridpath_first_boundary TYPED(gridpath_first_boundary)
#define gridpath_read_answer TYPED(gridpath_read_answer)

/* False if its last total is spoiled. */
bool gridpath_first_boundary(const grid_plane *plane, number *boundary);

/* Gives the answer its total, or returns GRIDPATH_NO_PATH or SPOILED. `best_end` is NULL, or
 * receives where on the last line a best path ends. */
gridpath_status gridpath_read_answer(const grid_plane *plane, const number *last_boundary,
                                     gridpath_answer *answer, size_t *best_end);

static inline const uint8_t *plane_line(const grid_plane *plane, size_t line) {
    return plane->cells + line * plane->line_pitch + line / 2 * plane->stagger;
}

ALWAYS_INLINE size_t cell_size(unsigned variant) {
    return REAL ? sizeof(number) : variant & WIDE_CELLS ? 4 : 1;
}

/* Whether a load stays between the plane's first cell and its last. It may stray off its line. */
static inline bool plane_contains(const grid_plane *plane, const uint8_t *from, size_t bytes) {
    const uint8_t *last =
        plane_line(plane, plane->lines - 1) + (plane->width - 1) * plane->cell_pitch;
    return from >= plane->cells && from + bytes <= last + cell_size(plane->variant);
}

/* What a path gains from the cell at this address. */
ALWAYS_INLINE number gain(unsigned variant, const void *cell) {
    number value =
        REAL ? *(const number *)cell
             : (number)(variant & WIDE_CELLS ? *(const int32_t *)cell : *(const uint8_t *)cell);
    return variant & NEGATED ? -value : value;
}
