#include "inputs/labelling/labelling.h"
#include "inputs/sequences/sequences.h"
#include "inputs/stored/stored.h"

const input_kind *kind_for(gridpath_cell_type type, frame_form frames) {
    if (frames.dims == 0)
        return &stored_kind;
    return frames.has_labels ? &labelling_kind : is_real(type) ? &series_kind : &sequences_kind;
}
