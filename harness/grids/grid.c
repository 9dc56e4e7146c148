#include "grid.h"

#include <stdlib.h>
#include <string.h>

grid grid_new(shape size, gridpath_cell_type type) {
    return (grid){size.rows, size.cols, type, allocate(size.rows * size.cols, size_of_cell(type))};
}

grid grid_copy(const grid *self, gridpath_cell_type type) {
    const grid original = *self;
    grid copy = grid_new(shape_of(self), type);
    if (type == original.type)
        memcpy(copy.cells, original.cells, cell_count(self) * size_of_cell(type));
    else
        for (size_t i = 0; i < cell_count(&original); i++)
            set_cell(&copy, i, cell_at(&original, i));
    return copy;
}

void grid_free(grid *self) {
    free(self->cells);
    self->cells = NULL;
}

value_range grid_values(const grid *self) {
    value_range values = {INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < cell_count(self); i++) {
        int32_t cell = cell_at(self, i);
        values.low = cell < values.low ? cell : values.low;
        values.high = cell > values.high ? cell : values.high;
    }
    return values;
}

gridpath_task grid_task(const grid *self, gridpath_problem problem, gridpath_goal goal) {
    return (gridpath_task){problem,    goal,       self->type, self->cells,
                           self->rows, self->cols, self->cols};
}
