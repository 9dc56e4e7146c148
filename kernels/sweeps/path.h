/* Recovering a best path, in two bits a cell. Both calls give it in the plane's own coordinates,
 * a line as a row, and may return SPOILED. */
#pragma once

#include "driver.h"

#define gridpath_wavefront_path TYPED(gridpath_wavefront_path)
#define gridpath_front_path TYPED(gridpath_front_path)

gridpath_status gridpath_wavefront_path(driver *self, const grid_plane *plane,
                                        gridpath_answer *answer);
gridpath_status gridpath_front_path(driver *self, const grid_plane *plane, gridpath_answer *answer);
