/* The types of cell, and the totals that they add up to. */
#pragma once

#include "support/basics.h"

#include <gridpath.h>

/* An inclusive range. Its ends are integers even when it bounds floating-point cells. */
typedef struct {
    int32_t low, high;
} value_range;

/* An X macro with a row per cell type: enum value, name, C type, is floating-point, minimum,
 * maximum. */
#define CELL_TYPES(ROW)                                                                            \
    ROW(GRIDPATH_U8, "u8", uint8_t, false, 0, UINT8_MAX)                                           \
    ROW(GRIDPATH_I32, "i32", int32_t, false, INT32_MIN, INT32_MAX)                                 \
    ROW(GRIDPATH_F32, "f32", float, true, INT32_MIN, INT32_MAX)                                    \
    ROW(GRIDPATH_F64, "f64", double, true, INT32_MIN, INT32_MAX)

typedef struct {
    size_t size;
    bool is_real;
    value_range values;
} cell_type_row;

/* Returns the type's size, range and whether it is floating-point. This switch and the next two
 * have no `default`, so the compiler warns of a type that CELL_TYPES lacks. */
static inline cell_type_row row_of_type(gridpath_cell_type type) {
#define ROW(id, name, c_type, is_real, low, high)                                                  \
    case id:                                                                                       \
        return (cell_type_row){sizeof(c_type), is_real, {low, high}};
    switch (type) { CELL_TYPES(ROW) case GRIDPATH_PAIR : break; }
#undef ROW
    __builtin_unreachable();
}

/* Returns a cell as a double, which represents every cell type exactly. */
static inline double load_cell(gridpath_cell_type type, const void *cells, size_t index) {
#define ROW(id, name, c_type, ...)                                                                 \
    case id:                                                                                       \
        return (double)((const c_type *)cells)[index];
    switch (type) { CELL_TYPES(ROW) case GRIDPATH_PAIR : break; }
#undef ROW
    __builtin_unreachable();
}

/* Writes `value` to a cell. It must be within the type's range. */
static inline void store_cell(gridpath_cell_type type, void *cells, size_t index, double value) {
#define ROW(id, name, c_type, ...)                                                                 \
    case id:                                                                                       \
        ((c_type *)cells)[index] = (c_type)value;                                                  \
        break;
    switch (type) { CELL_TYPES(ROW) case GRIDPATH_PAIR : break; }
#undef ROW
}

#define ROW(...) +1 /* NOLINT(bugprone-macro-parentheses): the rows make one sum */
enum { CELL_TYPE_COUNT = CELL_TYPES(ROW) };
#undef ROW

/* The name of each cell type, indexed by gridpath_cell_type and followed by NULL. */
extern const char *const type_names[];
bool is_cell_type(gridpath_cell_type type);

static inline size_t size_of_cell(gridpath_cell_type type) {
    return row_of_type(type).size;
}
static inline bool is_real(gridpath_cell_type type) {
    return row_of_type(type).is_real;
}
static inline value_range whole_range(gridpath_cell_type type) {
    return row_of_type(type).values;
}

/* For floating-point types only: the bits in the significand, and `value` rounded to the type. */
int precision_bits(gridpath_cell_type type);
double rounded_to(gridpath_cell_type type, double value);

/* Returns the narrowest type that holds every integer in this range. */
static inline gridpath_cell_type type_for(value_range values) {
    return values.low >= 0 && values.high <= UINT8_MAX ? GRIDPATH_U8 : GRIDPATH_I32;
}

/* A path's total: `whole` for integer cells, `real` for floating-point ones. An integer total can
 * reach 2^59, which is too large for a double to hold exactly. */
typedef union {
    int64_t whole;
    double real;
} total_value;

static inline total_value total_of(gridpath_cell_type type, const gridpath_answer *answer) {
    return is_real(type) ? (total_value){.real = answer->real_total}
                         : (total_value){.whole = answer->total};
}

static inline double as_real(gridpath_cell_type type, total_value total) {
    return is_real(type) ? total.real : (double)total.whole;
}

/* A number as text. It is returned by value, so there is nothing to free. */
typedef struct {
    char text[32];
} number_text;

/* Format a cell or a total. A float gets the fewest digits that parse back to the same value. */
number_text cell_text(gridpath_cell_type type, double cell);
number_text total_text(gridpath_cell_type type, total_value total);
