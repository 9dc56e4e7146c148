#include "inputs/sequences/sequences.h"
#include "inputs/stored/stored.h"

const input_kind *kind_for(gridpath_cell_type type, frame_form frames) {
    return frames.dims == 0 ? &stored_kind : is_real(type) ? &series_kind : &sequences_kind;
}
