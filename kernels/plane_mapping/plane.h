/* A plane is a grid as the fast kernels see it: a series of lines (rows or columns), oriented so
 * that every move leads forward and the total is always maximised. A plane is a wavefront or a
 * front, depending on the neighbours from which a path can enter a cell:
 *
 *     WAVEFRONT    above-left  above          FRONT    above-left  above  above-right
 *                     left     cell                                cell
 *
 * A wavefront's paths run from corner to corner, and enter from above-left only if the flag
 * DIAGONAL is set. A front's paths run from any cell of the first line to any cell of the last.
 * With the flag ONE_SIDED, they run from corner to corner, and never enter from above-right.
 *
 * The totals of one line are called a boundary, and are all that later lines need to know about
 * earlier ones. A position off the plane has the total NO_TOTAL.
 *
 * Floating-point cells are not tested as they are loaded. A cell that is NaN or +inf, or an
 * overflow, shows up later as a total that is NaN or +inf, which is called spoiled. Every maximum
 * orders its operands so that a NaN is passed on: from the left in a wavefront, and from above in a
 * front. So it is enough to test the end of each line of a wavefront, or a front's last line. */
#pragma once

#include "basics/inlining.h"
#include "basics/number.h"

/* An internal status that means "fall back to the general kernel". Either no fast kernel supports
 * the task, or a total was a NaN or overflowed, and the general kernel must decide whether the task
 * is invalid. Callers of the library never see it. */
#define SPOILED GRIDPATH_UNSUPPORTED

typedef enum { WAVEFRONT, FRONT } plane_kind;

/* A `variant` is a set of these flags, and each variant gets its own copy of an inner loop.
 * DIAGONAL and ONE_SIDED can share a bit, since no plane is both a wavefront and a front. The
 * values 8 to 64 are taken by further flags, in simd/strip.h and simd/front.c. */
enum {
    WIDE_CELLS = 1, /* the cells are int32 */
    NEGATED = 2,    /* cells are subtracted, so that maximising finds the minimum */
    DIAGONAL = 4,   /* in a wavefront, paths may enter a cell from above-left */
    ONE_SIDED = 4   /* in a front, paths may not enter a cell from above-right */
};

/* Another variant flag, for wavefronts: on a tie, prefer the diagonal predecessor to the left
 * one. */
enum { DIAGONAL_FIRST = 128 };

/* Masks for SPECIALISE(). Each lists the variant flags that affect one kind of code: reading a
 * cell, computing a front, and computing a line of either kind of plane. */
enum {
    GAIN_VARIANTS = NEGATED | (REAL ? 0 : WIDE_CELLS),
    FRONT_VARIANTS = GAIN_VARIANTS | (REAL ? ONE_SIDED : 0),
    LINE_VARIANTS = GAIN_VARIANTS | DIAGONAL,
};

/* Returns whether a front's cells lack the above-right predecessor. `variant` must belong to a
 * front, because a wavefront uses the same bit for DIAGONAL. */
ALWAYS_INLINE bool is_one_sided(unsigned variant) {
    return variant & FRONT_VARIANTS & ONE_SIDED;
}

typedef struct {
    plane_kind kind;
    unsigned variant;
    const uint8_t *cells;
    size_t lines, width;
    size_t line_pitch, cell_pitch; /* the bytes to the next line, and to the next cell of a line */
    size_t stagger;                /* line n's start is shifted by (n / 2) * stagger bytes */
    bool transposed;               /* lines are the grid's columns */
} grid_plane;

/* Returns the task's grid as a plane. The task must be valid, and pass shape_has_path() and
 * has_sweep() in basics/problems.h. */
grid_plane gridpath_plane_of(const gridpath_task *task);

#define gridpath_first_boundary TYPED(gridpath_first_boundary)
#define gridpath_read_answer TYPED(gridpath_read_answer)

/* Fills `boundary` with the totals of line 0. Returns false if the last one is a NaN or +inf. */
bool gridpath_first_boundary(const grid_plane *plane, number *boundary);

/* Reads the best total from the last line into `answer`, or returns GRIDPATH_NO_PATH or SPOILED. If
 * `best_end` is not NULL, it receives the position where a best path ends. */
gridpath_status gridpath_read_answer(const grid_plane *plane, const number *last_boundary,
                                     gridpath_answer *answer, size_t *best_end);

static inline const uint8_t *plane_line(const grid_plane *plane, size_t line) {
    return plane->cells + line * plane->line_pitch + line / 2 * plane->stagger;
}

ALWAYS_INLINE size_t cell_size(unsigned variant) {
    return REAL ? sizeof(number) : variant & WIDE_CELLS ? 4 : 1;
}

/* Whether a load lies between the plane's first cell and its last, and so is safe. A safe load may
 * still run past the end of its line. */
static inline bool plane_contains(const grid_plane *plane, const uint8_t *from, size_t bytes) {
    const uint8_t *last =
        plane_line(plane, plane->lines - 1) + (plane->width - 1) * plane->cell_pitch;
    return from >= plane->cells && from + bytes <= last + cell_size(plane->variant);
}

/* Returns the value of the cell at this address, negated when minimising. */
ALWAYS_INLINE number gain(unsigned variant, const void *cell) {
    number value =
        REAL ? *(const number *)cell
             : (number)(variant & WIDE_CELLS ? *(const int32_t *)cell : *(const uint8_t *)cell);
    return variant & NEGATED ? -value : value;
}
