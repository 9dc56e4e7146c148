#include "path.h"
#include "general/general.h"
#include "problems.h"

#include <stdlib.h>

size_t gridpath_path_capacity(const gridpath_task *task) {
    const gridpath_rules *rules = NULL;
    if (gridpath_validate_with(task, &rules, task) != GRIDPATH_OK)
        return 0;
    if (!has_sweep(task->problem))
        return gridpath_longest_path(task, rules);
    grid_plane plane = gridpath_plane_of(task);
    return plane.kind == FRONT ? plane.lines : plane.lines + plane.width - 1;
}

static void to_grid_coordinates(const grid_plane *plane, gridpath_position *path, size_t length) {
    for (size_t i = 0; plane->transposed && i < length; i++)
        path[i] = (gridpath_position){path[i].col, path[i].row};
    for (size_t i = 0; plane->stagger && i < length; i++)
        path[i].col += path[i].row / 2;
}

gridpath_status gridpath_sweep_path(const sweep_set *set, const gridpath_task *task, int64_t *total,
                                    gridpath_position *path, size_t capacity, size_t *length) {
    gridpath_status status = gridpath_validate(task, total);
    if (status != GRIDPATH_OK)
        return status;
    if (!path || !length || capacity < gridpath_path_capacity(task))
        return GRIDPATH_INVALID;
    if (!has_sweep(task->problem))
        return gridpath_general_path(task, total, path, length);

    grid_plane plane = gridpath_plane_of(task);
    driver self = gridpath_driver(set, &plane);
    plane_path found = {.cells = path};
    bool had_memory = plane.kind == FRONT ? gridpath_front_path(&self, &plane, &found)
                                          : gridpath_wavefront_path(&self, &plane, &found);
    free(self.allocation);
    if (!had_memory)
        return GRIDPATH_NO_MEMORY;
    to_grid_coordinates(&plane, path, found.length);
    *total = plane_answer(&plane, found.maximum);
    *length = found.length;
    return GRIDPATH_OK;
}
