/* Parses numbers from text. number.c takes any decimal spelling (7, +7, 07, 7.0, 7e+00, 0.7e1,
 * -Inf, nan), and plain_cells.c is a fast path for the commonest input. */
#pragma once

#include "inputs/grids/cell_types.h"

/* OUT_OF_RANGE is whole, but does not fit 32 signed bits. OVERFLOWS is finite, but its nearest real
 * is not. */
typedef enum { WHOLE_NUMBER, NOT_WHOLE, OUT_OF_RANGE, OVERFLOWS, NOT_A_NUMBER } number_kind;

/* Sets `*value` so that storing it in `type` rounds the number only once. Zero keeps its sign only
 * in a real type. */
number_kind parse_number(const char *text, size_t length, char decimal_mark,
                         gridpath_cell_type type, double *value);

/* plain_cells.c: reads "plain" cells with SIMD. These are numbers of 0..255 separated by spaces. */

/* read_plain_cells may read this many bytes before the text, and this many past the first byte that
 * it cannot parse. */
enum { PLAIN_MARGIN = 64 };

/* `*text` points at a space. Stores at most `room` cells, moves `*text` past them, and returns
 * their count. It stops early, between two cells, near anything that is not plain. */
size_t read_plain_cells(const char **text, uint8_t *cells, size_t room);
