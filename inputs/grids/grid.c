#include "grid.h"

#include <math.h>
#include <stdlib.h>

grid grid_new(shape size, gridpath_cell_type type) {
    return grid_like(&(grid){0}, size, type);
}

grid grid_like(const grid *model, shape size, gridpath_cell_type type) {
    grid blank = {size.rows, size.cols, type, NULL, model->band, model->frames, model->params};
    blank.cells = allocate(grid_bytes(&blank), 1);
    return blank;
}

grid grid_with_extents(const grid *model, grid_extents extents) {
    grid other = *model;
    other.frames.dims = extents.along[ALONG_FRAME];
    return grid_like(&other, (shape){extents.along[ALONG_ROWS], extents.along[ALONG_COLUMNS]},
                     model->type);
}

grid grid_copy(const grid *self, gridpath_cell_type type) {
    const grid original = *self;
    grid copy = grid_like(self, shape_of(self), type);
    if (type == original.type)
        memcpy(copy.cells, original.cells, grid_bytes(self));
    else
        for (size_t i = 0; i < value_count(&original); i++)
            set_cell(&copy, i, cell_at(&original, i));
    const size_t labels = label_bytes(self);
    memcpy((char *)copy.cells + grid_bytes(&copy) - labels,
           (char *)self->cells + grid_bytes(self) - labels, labels);
    return copy;
}

void grid_free(grid *self) {
    free(self->cells);
    self->cells = NULL;
}

value_range range_around(double low, double high) {
    return (value_range){(int32_t)fmin(fmax(floor(low), INT32_MIN), INT32_MAX),
                         (int32_t)fmin(fmax(ceil(high), INT32_MIN), INT32_MAX)};
}

int compare_shapes(const void *left, const void *right) {
    const shape *a = left, *b = right;
    if (area(*a) != area(*b))
        return area(*a) < area(*b) ? -1 : 1;
    return (a->rows > b->rows) - (a->rows < b->rows);
}
