/* Parses numbers from text. number.c takes any decimal spelling (7, +7, 07, 7.0, 7e+00, 0.7e1,
 * -Inf, nan), and plain_cells.c is a fast path for the commonest input. */
#pragma once

#include "inputs/grids/cell_types.h"

/* OUT_OF_RANGE is whole, but does not fit 32 signed bits. */
typedef enum { WHOLE_NUMBER, NOT_WHOLE, OUT_OF_RANGE, NOT_A_NUMBER } number_kind;

/* Classifies a number exactly, whereas strtod would round 7.00000000000000000001 to a whole number.
 * `*value` is set only for a WHOLE_NUMBER. */
number_kind parse_number(const char *text, size_t length, char decimal_mark, int32_t *value);

/* The nearest value of a real type to text that parse_number takes as a number. False if a finite
 * number overflows. */
bool parse_real(const char *text, size_t length, gridpath_cell_type type, double *value);

/* plain_cells.c: reads "plain" cells with SIMD. These are numbers of 0..255 separated by spaces. */

/* read_plain_cells may read this many bytes before the text, and this many past the first byte that
 * it cannot parse. */
enum { PLAIN_MARGIN = 64 };

/* `*text` points at a space. Stores at most `room` cells, moves `*text` past them, and returns
 * their count. It stops early, between two cells, near anything that is not plain. */
size_t read_plain_cells(const char **text, uint8_t *cells, size_t room);
