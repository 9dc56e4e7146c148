#include "pair.h"

#include "reference.h"

#include <math.h>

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
    /* Whole series have no metric of ours, so only the user's reference knows their cells. */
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

static bool norm_overflows(const grid *series, size_t frame) {
    double sum = 0;
    for (size_t i = frame * series->cols; i < (frame + 1) * series->cols; i++) {
        double square = rounded_to(series->type, cell_at(series, i) * cell_at(series, i));
        sum = rounded_to(series->type, sum + square);
    }
    return isinf(sum);
}

const char *why_pair_is_invalid(const grid *pair) {
    const char *type = type_names[pair->type];
    for (series_id which = SERIES_X; which <= SERIES_Y; which++) {
        const grid series = series_of(pair, which);
        for (size_t frame = 0; frame < series.rows; frame++)
            if (pair->frames.metric == GRIDPATH_COSINE && norm_overflows(&series, frame))
                return format("frame %zu of %c is too large for cosine: its sum of squares "
                              "overflows %s",
                              frame + 1, series_letter(which), type);
    }
    return format("a distance or a total overflows %s", type);
}
