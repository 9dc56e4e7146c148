/* Numbers in any decimal spelling: 7, +7, 07, 7.0, 7e+00, 0.7e1, -Inf, nan. */
#pragma once

#include "grids/cell_types.h"

/* OUT_OF_RANGE is whole, but does not fit 32 signed bits. */
typedef enum { WHOLE_NUMBER, NOT_WHOLE, OUT_OF_RANGE, NOT_A_NUMBER } number_kind;

/* Exact: strtod would round 7.00000000000000000001 to a whole number. Only a WHOLE_NUMBER sets the
 * value. */
number_kind parse_number(const char *text, size_t length, char decimal_mark, int32_t *value);

/* The nearest value of a real type to text that parse_number takes as a number. False if a finite
 * number overflows. */
bool parse_real(const char *text, size_t length, gridpath_cell_type type, double *value);
