/* The table of the types of stored cells, and the helpers that are generated from it. */
#pragma once

#include <gridpath.h>
#include <math.h>
#include <stdbool.h>

/* The switches below are generated from the table and have no default. If a value is added to
 * gridpath_cell_type without a row here, they fail to compile. */
#pragma GCC diagnostic error "-Wswitch"

#if defined __FAST_MATH__ || defined __ASSOCIATIVE_MATH__ || __FINITE_MATH_ONLY__
#error "real cells need exact arithmetic: end the library's flags with -fno-fast-math"
#endif

/* ROW(enum value, C type, the greatest magnitude of a whole cell) */
#define WHOLE_TYPES(ROW)                                                                           \
    ROW(GRIDPATH_U8, uint8_t, UINT8_MAX)                                                           \
    ROW(GRIDPATH_I32, int32_t, -(int64_t)INT32_MIN)
#define REAL_TYPES(ROW) ROW(GRIDPATH_F32, float, 0) ROW(GRIDPATH_F64, double, 0)
#define CELL_TYPES(ROW) WHOLE_TYPES(ROW) REAL_TYPES(ROW)

/* These enumerators exist only to count the rows. */
#define AS_PLACEHOLDER(value, c_type, magnitude) ROW_OF_##value,
enum { CELL_TYPES(AS_PLACEHOLDER) CELL_TYPE_COUNT };

#define AS_MEMBER(value, c_type, magnitude) c_type as_##c_type;
typedef union {
    CELL_TYPES(AS_MEMBER)
} any_cell;

#define AS_LABEL(value, c_type, magnitude) case value:

static inline bool is_real_type(gridpath_cell_type type) {
    return type == GRIDPATH_F32 || type == GRIDPATH_F64;
}

/* A function that computes totals is compiled three times, under three names (see number.h).
 * EVERY_TYPED() lists the names, and TYPED_FOR() picks the one for a type of cell. */
#define EVERY_TYPED(name) name##_whole, name##_f32, name##_f64
#define TYPED_FOR(type, name)                                                                      \
    ((type) == GRIDPATH_F32 ? name##_f32 : (type) == GRIDPATH_F64 ? name##_f64 : name##_whole)

#define REAL_FOR(type, name)                                                                       \
    ((type) == GRIDPATH_F32 ? name##_f32 : name##_f64) /* if it has only those two */

static inline size_t type_size(gridpath_cell_type type) {
#define SIZE_CASE(value, c_type, magnitude)                                                        \
    case value:                                                                                    \
        return sizeof(c_type);
    switch (type) { CELL_TYPES(SIZE_CASE) case GRIDPATH_PAIR : break; }
    return sizeof(gridpath_pair);
}

static inline int64_t greatest_magnitude(gridpath_cell_type type) {
#define MAGNITUDE_CASE(value, c_type, magnitude)                                                   \
    case value:                                                                                    \
        return magnitude;
    switch (type) {
        WHOLE_TYPES(MAGNITUDE_CASE)
        REAL_TYPES(AS_LABEL) case GRIDPATH_PAIR : break;
    }
    return 0;
}

static inline int64_t whole_value(gridpath_cell_type type, const void *cells, size_t index) {
#define VALUE_CASE(value, c_type, magnitude)                                                       \
    case value:                                                                                    \
        return ((const c_type *)cells)[index];
    switch (type) {
        WHOLE_TYPES(VALUE_CASE)
        REAL_TYPES(AS_LABEL) case GRIDPATH_PAIR : break;
    }
    return 0;
}
