#include "cell_types.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define ROW(id, name, ...) [id] = (name),
const char *const type_names[] = {CELL_TYPES(ROW) NULL};
#undef ROW

bool is_cell_type(gridpath_cell_type type) {
    return (size_t)type < CELL_TYPE_COUNT;
}

int precision_bits(gridpath_cell_type type) {
    return size_of_cell(type) == sizeof(float) ? FLT_MANT_DIG : DBL_MANT_DIG;
}

double rounded_to(gridpath_cell_type type, double value) {
    return size_of_cell(type) == sizeof(float) ? (float)value : value;
}

number_text cell_text(gridpath_cell_type type, double cell) {
    return total_text(type, is_real(type) ? (total_value){.real = cell}
                                          : (total_value){.whole = (int64_t)cell});
}

number_text total_text(gridpath_cell_type type, total_value total) {
    number_text written;
    if (!is_real(type)) {
        snprintf(written.text, sizeof written.text, "%" PRId64, total.whole);
        return written;
    }
    /* Find the fewest digits that parse back exactly. %g drops trailing zeros, so the search can
     * start at FLT_DIG or DBL_DIG, except for tiny values. A total of f32 cells may need double
     * precision. */
    bool is_single = size_of_cell(type) == sizeof(float) && (float)total.real == total.real;
    int digits = fabs(total.real) < FLT_MIN ? 1 : is_single ? FLT_DIG : DBL_DIG;
    for (; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(written.text, sizeof written.text, "%.*g", digits, total.real);
        if ((is_single ? strtof(written.text, NULL) : strtod(written.text, NULL)) == total.real)
            break;
    }
    return written;
}
