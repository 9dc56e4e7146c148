#include "pair.h"

#include "reference.h"

const char *const metric_names[] = {"sqeuclidean", "euclidean", "cityblock", "cosine", NULL};

part_list parts_of(const grid *self) {
    if (!is_pair(self))
        return (part_list){{{*self, 0, ALONG_ROWS, ALONG_COLUMNS}}, 1};
    return (part_list){
        {{series_of(self, SERIES_X), series_letter(SERIES_X), ALONG_ROWS, ALONG_FRAME},
         {series_of(self, SERIES_Y), series_letter(SERIES_Y), ALONG_COLUMNS, ALONG_FRAME}},
        2};
}

void move_part(gridpath_task *task, task_room *room, size_t part, const void *values,
               size_t stride) {
    if (task->type == GRIDPATH_PAIR) {
        *(part == SERIES_X ? &room->x : &room->y) = values;
    } else {
        task->cells = values;
        task->stride = stride;
    }
}

double task_cell(const gridpath_task *task, gridpath_position at) {
    if (task->type != GRIDPATH_PAIR)
        return load_cell(task->type, task->cells, at.row * task->stride + at.col);
    /* Integer series have no built-in metric, so their cells are unknown and read as 0. */
    return is_real(value_type_of(task)) ? reference_pair_cell(task->cells, at.row, at.col) : 0;
}

grid computed_cells(const grid *self) {
    task_room room;
    const gridpath_task task = task_of(self, GRIDPATH_CUSTOM, GRIDPATH_MIN, &room);
    grid cells = grid_like(&(grid){.band = self->band}, shape_of(self), self->type);
    for (uint32_t row = 0; row < cells.rows; row++)
        for (uint32_t col = 0; col < cells.cols; col++)
            set_cell(&cells, row * cells.cols + col,
                     task_cell(&task, (gridpath_position){row, col}));
    return cells;
}
