/* A grid that the harness owns: dense, and stored in 8 bits while its cells allow. */
#pragma once

#include "support/basics.h"

#include <gridpath.h>

typedef struct {
    size_t rows, cols;
} shape;

typedef struct {
    int32_t low, high;
} value_range;

typedef struct {
    size_t rows, cols;
    gridpath_cell_type type;
    void *cells;
} grid;

static inline size_t size_of_cell(gridpath_cell_type type) {
    return type == GRIDPATH_U8 ? 1 : 4;
}
static inline size_t cell_count(const grid *self) {
    return self->rows * self->cols;
}
static inline shape shape_of(const grid *self) {
    return (shape){self->rows, self->cols};
}

static inline gridpath_cell_type type_for(value_range values) {
    return values.low >= 0 && values.high <= UINT8_MAX ? GRIDPATH_U8 : GRIDPATH_I32;
}

static inline value_range whole_range(gridpath_cell_type type) {
    return type == GRIDPATH_U8 ? (value_range){0, UINT8_MAX} : (value_range){INT32_MIN, INT32_MAX};
}

static inline int32_t clamp_value(int64_t value, value_range to) {
    return value < to.low ? to.low : value > to.high ? to.high : (int32_t)value;
}

/* The part of `wanted` within `allowed`, or else the nearest value that is. */
static inline value_range clamp_range(value_range wanted, value_range allowed) {
    return (value_range){clamp_value(wanted.low, allowed), clamp_value(wanted.high, allowed)};
}

static inline value_range range_union(value_range a, value_range b) {
    return (value_range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

static inline int32_t cell_at(const grid *self, size_t index) {
    return self->type == GRIDPATH_U8 ? ((const uint8_t *)self->cells)[index]
                                     : ((const int32_t *)self->cells)[index];
}

/* The value must fit the grid's type. */
static inline void set_cell(grid *self, size_t index, int32_t value) {
    if (self->type == GRIDPATH_U8)
        ((uint8_t *)self->cells)[index] = (uint8_t)value;
    else
        ((int32_t *)self->cells)[index] = value;
}

/* All zeros. */
grid grid_new(shape size, gridpath_cell_type type);
grid grid_copy(const grid *self, gridpath_cell_type type);
void grid_free(grid *self);

value_range grid_values(const grid *self);
gridpath_task grid_task(const grid *self, gridpath_problem problem, gridpath_goal goal);
