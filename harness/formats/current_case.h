/* The cells of the case that is being read: their memory, their type and their shape. */
#pragma once

#include "reader.h"

/* Memory follows the data that has come, never what a header claims. */
void reserve_bytes(reader *self, size_t bytes);

/* Cells are stored in the narrowest type that holds all so far, until `settle_type`. */
void store_number(reader *self, const number_token *number);

/* Stores at most `limit` cells from the current row, and returns how many. */
size_t read_row(reader *self, size_t limit);

void settle_type(reader *self);

/* Spreads a triangle's rows, which were stored end to end, over a square of zeros. */
void unfold_triangle(reader *self);

/* `line` is 0 for a file that has none. */
void require_shape(reader *self, size_t line);
