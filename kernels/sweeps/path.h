/* Recovering a best path, in two bits a cell. Each call gives it in the plane's own coordinates,
 * a line as a row, and may return SPOILED. */
#pragma once

#include "driver.h"

#define gridpath_wavefront_path TYPED(gridpath_wavefront_path)
#define gridpath_front_path TYPED(gridpath_front_path)
#define gridpath_one_sided_path TYPED(gridpath_one_sided_path)

typedef gridpath_status path_fn(driver *self, const grid_plane *plane, gridpath_answer *answer);
path_fn gridpath_wavefront_path, gridpath_front_path, gridpath_one_sided_path;
