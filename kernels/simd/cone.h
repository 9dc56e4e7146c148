/* The SIMD version of the traceback in drivers/front_path.c, for paths that move at most one
 * position sideways per line. To trace back from a cell, it recomputes the totals in a window of
 * CONE_WIDTH positions around that cell, and notes each best predecessor. The recomputing starts at
 * the nearest line above whose totals were saved.
 *
 * Totals at the window's edges lack a predecessor and are wrong. The error spreads inward by one
 * position per line, but the range that the path can be in (the cone) narrows just as fast. */
#pragma once

#include "cells.h"
#include "drivers/snapshots.h"

enum { CONE_VECTORS = CONE_WIDTH / LANES };
typedef vec cone_rows[NARROW_SPACING][CONE_VECTORS];

/* Loads CONE_WIDTH cells from position `origin` of the lines [first, first + count), one per
 * lane. */
ALWAYS_INLINE void load_cone(unsigned variant, const grid_plane *plane, size_t origin, size_t first,
                             size_t count, cone_rows cells) {
    size_t pitch = plane->cell_pitch, packed = cells_per_lane(variant);
    if (!plane->transposed) {
        for (size_t i = 0; i < count; i++) {
            const uint8_t *row = plane_line(plane, first + i) + origin * pitch;
            lane lanes[CONE_WIDTH];
            VECTORISED
            for (size_t at = 0; packed > 1 && at < CONE_WIDTH; at++)
                lanes[at] = row[at];
            memcpy(cells[i], packed > 1 ? (const void *)lanes : row, sizeof lanes);
        }
        return;
    }
    /* Near the last line, move the load back by `early` lines, so that it stays inside the grid. */
    size_t early = first - min_size(first, plane->lines - NARROW_SPACING);
    size_t bytes = NARROW_SPACING * cell_size(variant);
    const uint8_t *corner = plane_line(plane, first - early) + origin * pitch;
    cone_rows tile;
    NOT_UNROLLED
    for (size_t v = 0; v < CONE_VECTORS; v++) {
        lane_rows rows = {corner + (v * LANES + LANES - 1) * pitch, -(ptrdiff_t)pitch, LANES - 1};
        INVARIANT(rows_are_inside(plane, rows, bytes));
        transpose(rows, bytes, &tile[0][v], CONE_VECTORS);
    }
    for (size_t i = 0, at = early; i < count; i++, at++)
        for (size_t v = 0; v < CONE_VECTORS; v++)
            cells[i][v] =
                packed > 1 ? tile[at / packed][v] >> 8 * (at % packed) & UINT8_MAX : tile[at][v];
}

/* Advances totals[1 ... CONE_VECTORS] by one line. Each cell in `row` is replaced by the offset,
 * along the line, of its best predecessor: -1, 0 or 1. A tie goes to the cell above, and then to
 * the one above-left. */
ALWAYS_INLINE void compute_cone_line(unsigned variant, vec *totals, vec *row) {
    vec before = totals[0];
    UNROLLED
    for (size_t v = 0; v < CONE_VECTORS; v++) {
        vec above = totals[v + 1], left = vec_slide_up(before, above);
        vec right = vec_slide_down(above, totals[v + 2]), best = vec_max(left, above);
        vec source = vec_max(right, best);
        totals[v + 1] = variant & NEGATED ? vec_sub(source, row[v]) : vec_add(source, row[v]);
        row[v] = vec_select(vec_exceeds(right, best), vec_splat(1), vec_exceeds(left, above));
        before = above;
    }
}

ALWAYS_INLINE void retrace_cone(unsigned variant, const grid_plane *plane, const lane *above_tip,
                                size_t top, size_t bottom, gridpath_position *path) {
    INVARIANT(plane->width >= CONE_WIDTH && bottom - top <= NARROW_SPACING);
    size_t tip = path[bottom].col, count = bottom - top;
    size_t origin = min_size(tip - min_size(tip, CONE_WIDTH / 2), plane->width - CONE_WIDTH);
    const lane *window = above_tip - (tip - origin);
    vec totals[CONE_VECTORS + 2];
    totals[0] = vec_splat((lane)(origin > 0 ? window[-1] : LANE_MIN));
    UNROLLED
    for (size_t v = 0; v < CONE_VECTORS; v++)
        totals[v + 1] = vec_load(window + v * LANES);
    totals[CONE_VECTORS + 1] =
        vec_splat((lane)(origin + CONE_WIDTH < plane->width ? window[CONE_WIDTH] : LANE_MIN));

    cone_rows rows;
    load_cone(variant, plane, origin, top + 1, count, rows);
    for (size_t i = 0; i < count; i++)
        compute_cone_line(variant, totals, rows[i]);
    for (size_t i = count, at = tip - origin; i-- > 0;) {
        at += (size_t)((const lane *)rows[i])[at];
        INVARIANT(i == 0 || at < CONE_WIDTH);
        path[top + i] = (gridpath_position){(uint32_t)(top + i), (uint32_t)(origin + at)};
    }
}

static void retrace(const grid_plane *plane, const void *above_tip, size_t top, size_t bottom,
                    gridpath_position *path) {
    SPECIALISE(retrace_cone, CELL_VARIANTS, plane->variant, plane, above_tip, top, bottom, path);
}
