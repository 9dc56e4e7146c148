/* What the files of the reader offer each other. Other code needs only reader.h. */
#pragma once

#include "reader.h"

/* The cells of the case that is being read: their memory, their type and their shape. */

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

/* Text in a problem's own layout: a count, headers, and cells that may wrap anywhere. */
size_t header_numbers(const problem_spec *problem);

/* Whether this grid of one row could be a whole judge file. */
bool fits_as_judge_file(const problem_spec *problem, const grid *line);

/* Reads any count of cases, starting with the numbers that were read ahead. */
void begin_judge_file(reader *self);
void read_judge_case(reader *self);

/* Text with no header of sizes: a line for each row, or brackets. */

/* Reads the whole file, starting with any numbers that were read ahead. */
void read_matrix_file(reader *self);

/* The items of a .npy file, as cells. */
void read_npy_case(reader *self);

/* Forms of file that people try and the reader does not take, told from their first bytes. */
enum { OPENING_SIZE = 1024 };

/* NULL, or a message that names the form. It is only a guess, so it is for files that failed. */
const char *other_form(const char *opening, const problem_spec *problem);
