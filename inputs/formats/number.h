/* Parses numbers from text. number.c takes any decimal spelling (7, +7, 07, 7.0, 7e+00, 0.7e1,
 * -Inf, nan), and plain_cells.c is a fast path for the commonest input. */
#pragma once

#include "inputs/grids/cell_types.h"

/* OUT_OF_RANGE is an integer that does not fit int32_t. OVERFLOWS is a finite number that is too
 * large for the floating-point type. */
typedef enum { WHOLE_NUMBER, NOT_WHOLE, OUT_OF_RANGE, OVERFLOWS, NOT_A_NUMBER } number_kind;

/* Parses a number into `*value`, rounded directly to the precision of `type` so that it is never
 * rounded twice. -0 keeps its sign only if `type` is floating-point. */
number_kind parse_number(const char *text, size_t length, char decimal_mark,
                         gridpath_cell_type type, double *value);

/* plain_cells.c: reads "plain" cells with SIMD. These are numbers of 0..255 separated by spaces. */

/* read_plain_cells may load this many bytes before the start of its text, and this many past the
 * first byte that it cannot parse. The buffer must have that much margin. */
enum { PLAIN_MARGIN = 64 };

/* Parses plain cells from `*text`, which must point at a space. Stores at most `room` of them,
 * moves `*text` past them, and returns their count. It stops early, between two cells, near any
 * text that is not a plain cell. */
size_t read_plain_cells(const char **text, uint8_t *cells, size_t room);
