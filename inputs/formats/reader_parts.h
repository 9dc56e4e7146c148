/* The reader's internals, with a section for each of its .c files. Other code needs only
 * reader.h. */
#pragma once

#include "line_survey.h"
#include "reader.h"

/* current_case.c: the memory, type and shape of the case that is being read. */

/* Grows the cell buffer. Callers size it by the data read so far, never by what a header claims. */
void reserve_bytes(reader *self, size_t bytes);

/* Cells are stored in the narrowest type that holds all so far, until `settle_type`. */
void store_number(reader *self, const number_token *number);

/* Stores at most `limit` cells from the current row, and returns how many. */
size_t read_row(reader *self, size_t limit);

void settle_type(reader *self);

/* Spreads a triangle's rows, which were stored end to end, over a square of zeros. */
void unfold_triangle(reader *self);

/* Both take a `line` for the message, which is 0 if there is none. The second rejects a grid
 * that should be square and is not. */
void require_limits(tokenizer *text, size_t line, shape size);
void require_shape(reader *self, size_t line);

/* titles.c: the lines above the data, which are titles, or headers that name the columns. */

/* Advances to just before the first token, and records whether the grid has brackets, names or row
 * labels. In a problem's own layout, the first line of numbers is never a header of names. */
void read_titles(tokenizer *text, bool is_own_layout);

/* columns.c: the names of columns, and --columns. */

/* The caller frees it. */
char *copy_of(const char *text, size_t length);

/* Keeps the header's names, if it has one for each field of the row. */
void read_names(tokenizer *text, const char *header, const line_survey *row, bool has_labels);

/* The names, or the first few, for a message. */
const char *header_text(const tokenizer *text);

/* Finds the columns that --columns lists, among the file's `width`. */
void resolve_columns(tokenizer *text, size_t width);

/* Cuts the case down to the chosen columns, if there is a choice. */
void keep_chosen_columns(reader *self);

/* doubts.c: refuses a matrix that has been read, if it has another likely reading. `line` is that
 * of its first row. */
void question_matrix(reader *self, size_t line);

/* judge_file.c: text in a problem's own layout, with a count, headers, and cells that may wrap
 * anywhere. */

size_t header_numbers(const problem_spec *problem);

/* Reads a whole number of at least 1. `what` names it in an error. */
size_t read_count_from(reader *self, const char *what, int least);
static inline size_t read_count(reader *self, const char *what) {
    return read_count_from(self, what, 1);
}

/* Whether this grid of one row could be a whole judge file. */
bool fits_as_judge_file(const problem_spec *problem, const grid *line);

/* Reads the count of cases, if the layout has one. */
void begin_judge_file(reader *self);
void read_judge_case(reader *self);

/* matrix_file.c: text with no header of sizes, which has a line for each row, or brackets. */

void read_matrix_file(reader *self);

/* pair_file.c: the two forms of a pair. */

/* Replaces the options and the layout that do not apply to a pair, before anything is read. */
void begin_pair_reading(reader *self);

/* Reads the whole file: "rows cols dims", and a line for each frame. */
void read_pair_file(reader *self);

/* Takes the matrix or array that was read as a series, with a row for each frame. */
void settle_series(reader *self);

/* fasta_file.c. The case that a record gives has one column, of capital letters. */
bool starts_as_fasta(const tokenizer *text);
void read_record(reader *self);

/* npy_file.c: reads the next case of a .npy file. */
void read_npy_case(reader *self);

/* other_forms.c: recognizes unsupported kinds of file from their first bytes. */

/* A file that declares its form, at its start or in a title, is refused unread. */
void reject_declared_form(tokenizer *text, const char *opening);
