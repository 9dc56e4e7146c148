/* Full tables of floating-point totals: the overflow check that precedes filling any table, and the
 * code that fills a front's table. That code computes each line from the table's previous line. */
#include "cells.h"
#include "drivers/banded.h"
#include "headroom.h"

#include <float.h>

#if REAL_BITS
/* Returns true if no total can overflow or be a NaN. A path has at most rows + cols cells, so it is
 * enough that every cell is below the largest finite number divided by that count, with a margin
 * for rounding. A NaN fails the comparison too. */
cell_test SWEEP_NAME(cannot_spoil);
bool SWEEP_NAME(cannot_spoil)(const banded_plane *plane) {
    if (plane->pair)
        return plane->variant & NEGATED || !plane->pair->may_overflow;
    const gridpath_task *task = &plane->task;
    number most = (number)BY_LANE(0, 0, FLT_MAX, DBL_MAX) / 16 / (number)(task->rows + task->cols);
    number sign = plane->variant & NEGATED ? -1 : 1;
    vec limit = vec_splat(to_lane(most, 0)), flip = vec_splat(to_lane(sign * 0, 0)),
        sound = vec_splat(-1);
    for (size_t row = 0; row < task->rows; row++) {
        const number *cells = (const number *)task->cells + row * task->stride;
        size_t at = first_open(plane->band, row), end = open_end(plane->band, row, task->cols);
        UNROLLED_TWICE
        for (; at + LANES <= end; at += LANES) {
            prefetch_row((uintptr_t)(cells + at) + task->stride * sizeof(number), VECTOR_BYTES);
            sound &= vec_exceeds(limit, vec_load(cells + at) ^ flip);
        }
        for (; at < end; at++)
            if (!(sign * cells[at] < most))
                return false;
    }
    return vec_greatest(sound) < 0;
}

/* Returns the smaller total if minimising (NEGATED), or else the larger. A table's totals are never
 * negated. */
ALWAYS_INLINE number better_total(unsigned variant, number a, number b) {
    return (variant & NEGATED ? a < b : a > b) ? a : b;
}

/* Returns the best total among the predecessors of position `at`. Neighbouring positions are
 * `pitch` entries apart in `above`. */
ALWAYS_INLINE number best_source(unsigned variant, const number *above, size_t at, size_t width,
                                 size_t pitch) {
    number best = better_total(variant, above[at * pitch], above[(at - (at > 0)) * pitch]);
    return variant & ONE_SIDED
               ? best
               : better_total(variant, best, above[(at + (at + 1 < width)) * pitch]);
}

ALWAYS_INLINE void fill_by_rows(unsigned variant, const grid_plane *plane, number *table) {
    size_t width = plane->width;
    vec flip = vec_splat(variant & NEGATED ? to_lane((number)-0.0, 0) : 0);
    for (size_t line = 1; line < plane->lines; line++) {
        const number *cells = (const number *)plane_line(plane, line),
                     *above = table + (line - 1) * width;
        number *totals = table + line * width;
        size_t at = 1, reached = variant & ONE_SIDED ? min_size(line + 1, width) : width;
        totals[0] = best_source(variant, above, 0, width, 1) + cells[0];
        for (; at + LANES < reached; at += LANES) {
            vec best = vec_max(vec_load(above + at - 1) ^ flip, vec_load(above + at) ^ flip);
            if (!(variant & ONE_SIDED))
                best = vec_max(best, vec_load(above + at + 1) ^ flip);
            vec_store(totals + at, vec_add(best ^ flip, vec_load(cells + at)));
        }
        for (; at < reached; at++)
            totals[at] = best_source(variant, above, at, width, 1) + cells[at];
        for (; at < width; at++)
            totals[at] = variant & NEGATED ? -NO_TOTAL : NO_TOTAL;
    }
}

/* Fills the table of a front whose lines are columns. Going down one column at a time would fetch
 * every row again for each. So several columns go down together, each two rows behind the column
 * before it. */
ALWAYS_INLINE void fill_by_columns(unsigned variant, const grid_plane *plane, number *table) {
    enum { TOGETHER = 8, LAG = 2 };
    size_t rows = plane->width, cols = plane->lines, stride = plane->cell_pitch / sizeof(number);
    for (size_t first = 1; first < cols; first += TOGETHER) {
        size_t count = min_size(TOGETHER, cols - first);
        for (size_t lead = 0; lead < rows + LAG * count; lead++) {
            __builtin_prefetch(table + min_size(lead + 16, rows - 1) * cols + first + count - 1, 1);
            __builtin_prefetch((const number *)plane->cells +
                               min_size(lead + 16, rows - 1) * stride + first + count - 1);
            for (size_t col = first, row = lead; col < first + count; col++, row -= LAG)
                if (row < rows)
                    table[row * cols + col] =
                        best_source(variant, table + col - 1, row, rows, cols) +
                        ((const number *)plane->cells)[row * stride + col];
        }
    }
}

front_table SWEEP_NAME(front_table);
void SWEEP_NAME(front_table)(const grid_plane *plane, void *totals) {
    number *table = totals, closed = plane->variant & NEGATED ? -NO_TOTAL : NO_TOTAL;
    size_t pitch = plane->transposed ? plane->lines : 1;
    /* Adding zero turns -0 into +0. */
    for (size_t at = 0; at < plane->width; at++)
        table[at * pitch] = at > 0 && is_one_sided(plane->variant)
                                ? closed
                                : gain(0, plane->cells + at * plane->cell_pitch) + 0;
    if (plane->transposed)
        SPECIALISE(fill_by_columns, NEGATED, plane->variant, plane, table);
    else
        SPECIALISE(fill_by_rows, NEGATED | ONE_SIDED, plane->variant, plane, table);
}
#endif
