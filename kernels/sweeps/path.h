/* Recovering a best path, in two bits a cell. Both calls give it in the plane's own coordinates,
 * a line as a row, and return false if there is no memory. */
#pragma once

#include "driver.h"

typedef struct {
    int64_t maximum;
    gridpath_position *cells; /* has room for any path */
    size_t length;
} plane_path;

bool gridpath_wavefront_path(driver *self, const grid_plane *plane, plane_path *path);
bool gridpath_front_path(driver *self, const grid_plane *plane, plane_path *path);
