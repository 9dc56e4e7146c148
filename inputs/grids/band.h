/* Tells which cells lie inside a grid's band ("open") and which outside ("closed"). A band keeps
 * paths within a radius of the diagonal. Use this file only to generate, draw and count cells. The
 * reference solver, which checks answers, has its own code for bands. */
#pragma once

#include "grid.h"
#include "support/random.h"

static inline grid_band band_of_radius(size_t radius) {
    return (grid_band){true, (uint32_t)radius};
}

static inline bool same_band(grid_band a, grid_band b) {
    return a.is_set == b.is_set && a.radius == b.radius;
}

static inline grid_band band_in(const gridpath_rules *rules) {
    return rules->has_band ? band_of_radius(rules->band) : NO_BAND;
}

static inline void set_band(gridpath_rules *rules, grid_band band) {
    rules->has_band = band.is_set;
    rules->band = band.radius;
}

/* Caps the radius at the grid's longer side, which does not change the cells inside the band. */
static inline grid_band clamp_band(grid_band band, shape size) {
    band.radius = (uint32_t)smaller(band.radius, larger(size.rows, size.cols));
    return band;
}

/* The columns from `first` up to, but not including, `end`. */
typedef struct {
    size_t first, end;
} column_span;

static inline column_span open_columns(grid_band band, shape size, size_t row) {
    if (!band.is_set)
        return (column_span){0, size.cols};
    size_t shorter = smaller(size.rows, size.cols);
    size_t left = size.rows - shorter + band.radius, right = size.cols - shorter + band.radius;
    return (column_span){row - smaller(row, left), smaller(row + right + 1, size.cols)};
}

/* Whether the cell at this row-major index is outside the grid's band. */
static inline bool is_closed(const grid *cells, size_t index) {
    if (!cells->band.is_set)
        return false;
    column_span open = open_columns(cells->band, shape_of(cells), index / cells->cols);
    return index % cells->cols < open.first || index % cells->cols >= open.end;
}

size_t open_cell_count(grid_band band, shape size);

/* Returns a random band for this shape, or no band. Most are narrow enough to exclude some
 * cells. */
grid_band random_band(rng *random, shape size);
