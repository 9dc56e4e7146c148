#include "inputs/series/series.h"
#include "inputs/stored/stored.h"

const input_kind *kind_for(gridpath_cell_type type, frame_form frames) {
    (void)type;
    return frames.dims == 0 ? &stored_kind : &series_kind;
}
