/* The cell types, as one table. */
#pragma once

#include <gridpath.h>

/* A switch over an enum has no default, so a new value fails to compile until every switch has it.
 * The table below makes such switches, and so cannot lack a row. */
#pragma GCC diagnostic error "-Wswitch"

/* ROW(enum value, C type, the greatest magnitude of a cell) */
#define CELL_TYPES(ROW)                                                                            \
    ROW(GRIDPATH_U8, uint8_t, UINT8_MAX)                                                           \
    ROW(GRIDPATH_I32, int32_t, -(int64_t)INT32_MIN)

#define AS_PLACEHOLDER(value, c_type, magnitude) ROW_OF_##value,
enum { CELL_TYPES(AS_PLACEHOLDER) CELL_TYPE_COUNT };

#define AS_MEMBER(value, c_type, magnitude) c_type as_##c_type;
typedef union {
    CELL_TYPES(AS_MEMBER)
} any_cell;

static inline int64_t greatest_magnitude(gridpath_cell_type type) {
#define MAGNITUDE_CASE(value, c_type, magnitude)                                                   \
    case value:                                                                                    \
        return magnitude;
    switch (type) { CELL_TYPES(MAGNITUDE_CASE) }
    return 0;
}

static inline int64_t cell_value(gridpath_cell_type type, const void *cells, size_t index) {
#define VALUE_CASE(value, c_type, magnitude)                                                       \
    case value:                                                                                    \
        return ((const c_type *)cells)[index];
    switch (type) { CELL_TYPES(VALUE_CASE) }
    return 0;
}
