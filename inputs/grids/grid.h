/* The harness's in-memory form of one input, with no gaps between rows. A "plain grid" stores the
 * cells themselves. A "pair" stores two series, x and y, from which the cells are computed: x has a
 * frame (a vector of values) for each row, and y has one for each column. */
#pragma once

#include "cell_types.h"
#include "params.h"

typedef struct {
    size_t rows, cols;
} shape;

/* A Sakoe-Chiba band, which keeps paths near the diagonal. With no band, both fields are zero. */
typedef struct {
    bool is_set;
    uint32_t radius;
} grid_band;

#define NO_BAND ((grid_band){false, 0})

/* The frame length and distance metric of a pair of series. All zeros for a plain grid. */
typedef struct {
    size_t dims; /* the number of values in each frame (time step) */
    gridpath_metric metric;
    /* Whether y is a list of int32_t class labels, as in CTC alignment, instead of frames. The
     * labels are stored after x, and value_count() does not include them. */
    bool has_labels;
} frame_form;

#define NO_FRAMES ((frame_form){0})

/* One input: a plain grid or a pair. It carries its own band, frame length, metric and kernel
 * parameters, since those may differ from one call of a kernel to the next. */
typedef struct {
    size_t rows, cols;
    gridpath_cell_type type;
    void *cells; /* the cells of a plain grid; for a pair, the frames of x and then those of y */
    grid_band band;
    frame_form frames;
    param_values params;
} grid;

static inline size_t area(shape size) {
    return size.rows * size.cols;
}

/* Raises each side to at least 1, for estimating time: an empty sequence costs about as much as a
 * sequence of one symbol. */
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

/* Returns a view of the stored values as a plain grid, without copying. For a pair, each frame is a
 * row. This lets code process values without knowing the kind of input. */
static inline grid stored_values(const grid *self) {
    return is_pair(self)
               ? (grid){stored_frames(self), self->frames.dims, self->type, .cells = self->cells}
               : *self;
}
static inline size_t value_count(const grid *self) {
    return is_pair(self) ? stored_frames(self) * self->frames.dims : cell_count(self);
}

/* The axes of an input. Only a pair has the third, which runs along the values within a frame. */
typedef enum { ALONG_ROWS, ALONG_COLUMNS, ALONG_FRAME, GRID_AXES } grid_axis;

typedef struct {
    size_t along[GRID_AXES];
} grid_extents;

static inline grid_extents extents_of(const grid *self) {
    return (grid_extents){{self->rows, self->cols, self->frames.dims}};
}

/* A "part" is one of the arrays that a kernel gets. A plain grid has one, its cells. A pair has
 * two, x and y. Code that lays out or shrinks an input loops over its parts, so it works for
 * both. */
typedef struct {
    grid values;            /* a view into the input's memory, as a plain grid */
    char letter;            /* the series' name in messages, 'x' or 'y'; 0 for a plain grid */
    grid_axis down, across; /* the axes of the whole input that `values` has as rows and columns */
} grid_part;

enum { MOST_PARTS = 2 };

typedef struct {
    grid_part items[MOST_PARTS];
    size_t count;
} part_list;

part_list parts_of(const grid *self);

/* Estimates the work of one call: the number of cells, times the frame length for a pair. */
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

/* Returns the overlap of the two ranges. If there is none, returns a range of one value: the end of
 * `allowed` that is nearest to `wanted`. */
static inline value_range clamp_range(value_range wanted, value_range allowed) {
    return (value_range){clamp_value(wanted.low, allowed), clamp_value(wanted.high, allowed)};
}

/* Returns the greatest odd value in the range. Odd cells expose a kernel that sums in a float,
 * because rounding loses the lowest bit first. */
static inline int32_t greatest_odd(value_range of) {
    return clamp_value(((int64_t)of.high - 1) | 1, of);
}

static inline value_range range_union(value_range a, value_range b) {
    return (value_range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

/* Returns the narrowest integer range that contains [low, high], clamped to int32_t. */
value_range range_around(double low, double high);

/* Returns the value at `index`, in row-major order. For a pair, `index` counts the values of x and
 * then those of y. */
static inline double cell_at(const grid *self, size_t index) {
    return load_cell(self->type, self->cells, index);
}

/* Writes the value at `index`, counted as in cell_at. The value must fit the grid's type. */
static inline void set_cell(grid *self, size_t index, double value) {
    store_cell(self->type, self->cells, index, value);
}

/* Allocates a plain grid of zeros, with no band. */
grid grid_new(shape size, gridpath_cell_type type);

/* Allocates a grid of zeros with the band, frames and parameters of `model`. */
grid grid_like(const grid *model, shape size, gridpath_cell_type type);

grid grid_with_extents(const grid *model, grid_extents extents);

grid grid_copy(const grid *self, gridpath_cell_type type);
void grid_free(grid *self);
