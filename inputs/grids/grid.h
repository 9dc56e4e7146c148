/* A grid that the harness owns: dense, and of any cell type. It stores either its cells, or the two
 * series of a pair, from which the cells are computed. */
#pragma once

#include "cell_types.h"
#include "params.h"

typedef struct {
    size_t rows, cols;
} shape;

/* The `band` of a problem's rules, as band.h reads it. With no band, both fields are zero. */
typedef struct {
    bool is_set;
    uint32_t radius;
} grid_band;

#define NO_BAND ((grid_band){false, 0})

/* How a pair's values make its cells. For stored cells, all fields are zero. */
typedef struct {
    size_t dims; /* values in a frame */
    gridpath_metric metric;
    /* y is not frames, but int32_t labels. They follow the values of x, and are not counted among
     * the stored values. */
    bool has_labels;
} frame_form;

#define NO_FRAMES ((frame_form){0})

/* A grid carries its own band, frames and parameters, since those may differ from one call of a
 * kernel to the next. */
typedef struct {
    size_t rows, cols;
    gridpath_cell_type type;
    void *cells; /* the stored values; for a pair, the frames of x and then those of y */
    grid_band band;
    frame_form frames;
    param_values params;
} grid;

static inline size_t area(shape size) {
    return size.rows * size.cols;
}

/* An empty sequence costs about as much time as one of a single symbol. */
static inline shape without_empty_sides(shape size) {
    return (shape){larger(size.rows, 1), larger(size.cols, 1)};
}

/* Orders shapes by their area, for qsort. */
int compare_shapes(const void *left, const void *right);

static inline size_t cell_count(const grid *self) {
    return self->rows * self->cols;
}
static inline shape shape_of(const grid *self) {
    return (shape){self->rows, self->cols};
}

static inline bool is_pair(const grid *self) {
    return self->frames.dims > 0;
}

static inline size_t stored_frames(const grid *pair) {
    return pair->rows + (pair->frames.has_labels ? 0 : pair->cols);
}

/* The stored values as a plain grid, which shares their memory. A pair's has a row for each frame.
 * Code that works on values through this need not know what they stand for. */
static inline grid stored_values(const grid *self) {
    return is_pair(self)
               ? (grid){stored_frames(self), self->frames.dims, self->type, .cells = self->cells}
               : *self;
}
static inline size_t value_count(const grid *self) {
    return is_pair(self) ? stored_frames(self) * self->frames.dims : cell_count(self);
}

/* A grid extends along its rows and its columns, and a pair also along the values of a frame. */
typedef enum { ALONG_ROWS, ALONG_COLUMNS, ALONG_FRAME, GRID_AXES } grid_axis;

typedef struct {
    size_t along[GRID_AXES];
} grid_extents;

static inline grid_extents extents_of(const grid *self) {
    return (grid_extents){{self->rows, self->cols, self->frames.dims}};
}

/* One of the arrays that a kernel gets: the stored cells, or one series. Code that lays out or cuts
 * a grid goes through its parts, and need not know how many there are. */
typedef struct {
    grid values;            /* a plain grid, which shares the whole one's memory */
    char letter;            /* its name in messages; 0 if it is the only part */
    grid_axis down, across; /* what its rows and its columns are in the whole grid */
} grid_part;

enum { MOST_PARTS = 2 };

typedef struct {
    grid_part items[MOST_PARTS];
    size_t count;
} part_list;

part_list parts_of(const grid *self);

/* The time of a call grows with this: the cells, times the values that each is computed from. */
static inline size_t work_in(const grid *self) {
    return area(without_empty_sides(shape_of(self))) * larger(self->frames.dims, 1);
}

static inline size_t label_bytes(const grid *self) {
    return self->frames.has_labels ? self->cols * sizeof(int32_t) : 0;
}

static inline size_t grid_bytes(const grid *self) {
    return value_count(self) * size_of_cell(self->type) + label_bytes(self);
}

static inline int32_t clamp_value(int64_t value, value_range to) {
    return value < to.low ? to.low : value > to.high ? to.high : (int32_t)value;
}

/* The part of `wanted` within `allowed`, or else the nearest value that is. */
static inline value_range clamp_range(value_range wanted, value_range allowed) {
    return (value_range){clamp_value(wanted.low, allowed), clamp_value(wanted.high, allowed)};
}

/* A total that is kept in a float loses its lowest bit first, which even cells would hide. */
static inline int32_t greatest_odd(value_range of) {
    return clamp_value(((int64_t)of.high - 1) | 1, of);
}

static inline value_range range_union(value_range a, value_range b) {
    return (value_range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

/* The narrowest range around these two, as far as 32 bits go. */
value_range range_around(double low, double high);

/* This and set_cell index the stored values. */
static inline double cell_at(const grid *self, size_t index) {
    return load_cell(self->type, self->cells, index);
}

/* The value must fit the grid's type. */
static inline void set_cell(grid *self, size_t index, double value) {
    store_cell(self->type, self->cells, index, value);
}

/* Stored cells, all zeros, with no band. */
grid grid_new(shape size, gridpath_cell_type type);

/* All zeros, and otherwise like `model`. A grid that is made from another starts here. */
grid grid_like(const grid *model, shape size, gridpath_cell_type type);

grid grid_with_extents(const grid *model, grid_extents extents);

grid grid_copy(const grid *self, gridpath_cell_type type);
void grid_free(grid *self);
