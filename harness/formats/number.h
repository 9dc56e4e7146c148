/* Whole numbers in any decimal spelling: 7, +7, 07, 7.0, 7e+00, 0.7e1. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum { WHOLE_NUMBER, NOT_WHOLE, OUT_OF_RANGE, NOT_A_NUMBER } number_kind;

/* Exact: strtod would round 7.00000000000000000001 to a whole number. */
number_kind parse_number(const char *text, size_t length, int32_t *value);
