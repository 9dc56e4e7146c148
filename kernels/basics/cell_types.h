/* Helpers for the types that a grid's cells can have: their sizes, reading a cell, and picking the
 * version of a function for a type. */
#pragma once

#include <gridpath.h>
#include <math.h>
#include <stdbool.h>

#if defined __FAST_MATH__ || defined __ASSOCIATIVE_MATH__ || __FINITE_MATH_ONLY__
#error "real cells need exact arithmetic: end the library's flags with -fno-fast-math"
#endif

enum { CELL_TYPE_COUNT = GRIDPATH_F64 + 1 };

static inline bool is_real_type(gridpath_cell_type type) {
    return type == GRIDPATH_F32 || type == GRIDPATH_F64;
}

/* A function that computes totals is compiled three times, under three names (see number.h).
 * EVERY_TYPED() lists the names, and TYPED_FOR() picks the one for a type of cell. */
#define EVERY_TYPED(name) name##_whole, name##_f32, name##_f64
#define TYPED_FOR(type, name)                                                                      \
    ((type) == GRIDPATH_F32 ? name##_f32 : (type) == GRIDPATH_F64 ? name##_f64 : name##_whole)

/* Like TYPED_FOR(), for a function that has no integer version. */
#define REAL_FOR(type, name) ((type) == GRIDPATH_F32 ? name##_f32 : name##_f64)

static inline size_t type_size(gridpath_cell_type type) {
    return type == GRIDPATH_U8    ? sizeof(uint8_t)
           : type == GRIDPATH_F64 ? sizeof(double)
                                  : sizeof(int32_t);
}

/* Returns the largest absolute value of an integer cell type, or 0 for any other type. */
static inline int64_t greatest_magnitude(gridpath_cell_type type) {
    return type == GRIDPATH_U8 ? UINT8_MAX : type == GRIDPATH_I32 ? -(int64_t)INT32_MIN : 0;
}

static inline int64_t whole_value(gridpath_cell_type type, const void *cells, size_t index) {
    if (type == GRIDPATH_U8)
        return ((const uint8_t *)cells)[index];
    return type == GRIDPATH_I32 ? ((const int32_t *)cells)[index] : 0;
}
