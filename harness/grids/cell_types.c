#include "cell_types.h"

#include <inttypes.h>
#include <stdio.h>

#define ROW(id, name, ...) [id] = (name),
const char *const type_names[] = {CELL_TYPES(ROW) NULL};
#undef ROW

bool is_cell_type(gridpath_cell_type type) {
    return (size_t)type < CELL_TYPE_COUNT;
}

number_text cell_text(gridpath_cell_type type, double cell) {
    return total_text(type, (total_value){.whole = (int64_t)cell});
}

number_text total_text(gridpath_cell_type type, total_value total) {
    (void)type;
    number_text written;
    snprintf(written.text, sizeof written.text, "%" PRId64, total.whole);
    return written;
}
