/* Declares the internals of the file reader, with a section for each .c file. Other code needs only
 * reader.h. A "case" is one grid or pair of series in a file. A "judge file" has the input format
 * that an online judge sets for the problem. */
#pragma once

#include "line_survey.h"
#include "reader.h"

/* current_case.c: the memory, type and shape of the case that is being read. */

/* Grows the cell buffer. Callers size it by the data read so far, never by what a header claims. */
void reserve_bytes(reader *self, size_t bytes);

/* Appends a cell. Until settle_type is called, cells are kept in the narrowest type that fits
 * them. */
void store_number(reader *self, const number_token *number);

/* Stores at most `limit` cells from the current row, and returns how many. */
size_t read_row(reader *self, size_t limit);

void settle_type(reader *self);

/* Turns a triangle whose rows were stored end to end into a square grid, padded with zeros. */
void unfold_triangle(reader *self);

/* require_limits rejects a grid that is too large, and require_shape one that should be square and
 * is not. `line` is the line number for the error message, or 0 for none. */
void require_limits(tokenizer *text, size_t line, shape size);
void require_shape(reader *self, size_t line);

/* titles.c: the lines above the data, which are titles, or headers that name the columns. */

/* Skips the lines above the data, and records whether the grid has brackets, column names or row
 * labels. A first line of numbers that might be column names is rejected as ambiguous, unless
 * `is_own_layout` says that the file is in the judge's format. */
void read_titles(tokenizer *text, bool is_own_layout);

/* columns.c: the names of columns, and --columns. */

/* Returns a NUL-terminated copy of the text, which the caller frees. */
char *copy_of(const char *text, size_t length);

/* Stores the column names from `header`, if it has one name for each field of `row`. */
void read_names(tokenizer *text, const char *header, const line_survey *row, bool has_labels);

/* Returns the first few column names joined by commas, for an error message. */
const char *header_text(const tokenizer *text);

/* Turns the --columns list into column indexes, for a file with `width` columns. */
void resolve_columns(tokenizer *text, size_t width);

/* Drops the columns that --columns did not select. Does nothing without that option. */
void keep_chosen_columns(reader *self);

/* doubts.c: rejects a matrix that could as well be read in another way, such as with its first
 * column as row labels. `line` is the line number of its first row. */
void question_matrix(reader *self, size_t line);

/* judge_file.c: text in the judge's format, which may have a count of cases and a header of sizes
 * for each. Line breaks may fall anywhere among the cells. */

size_t header_numbers(const problem_spec *problem);

/* Reads a whole number of at least `least`, or of at least 1 for read_count. `what` names the
 * number in an error message. */
size_t read_count_from(reader *self, const char *what, int least);
static inline size_t read_count(reader *self, const char *what) {
    return read_count_from(self, what, 1);
}

/* Whether the numbers on this one line could also be read as a complete judge file. */
bool fits_as_judge_file(const problem_spec *problem, const grid *line);

/* Reads the count of cases, if the layout has one. */
void begin_judge_file(reader *self);
void read_judge_case(reader *self);

/* matrix_file.c: text with no header of sizes, which has a line for each row, or brackets. */

void read_matrix_file(reader *self);

/* pair_file.c: a pair of series, in one file or in two. */

/* Adjusts the reader's options, and its copy of the problem's text format, for reading series. Call
 * it before anything is read. */
void begin_pair_reading(reader *self);

/* Reads a file that holds both series: a "rows cols dims" header, and then a line for each frame
 * (the `dims` values of one time step). */
void read_pair_file(reader *self);

/* Interprets the matrix or array just read as a series, transposing it if needed so that each row
 * is a frame. */
void settle_series(reader *self);

/* fasta_file.c: each FASTA or FASTQ record is read as one column of upper-case letters. */
bool starts_as_fasta(const tokenizer *text);
void read_record(reader *self);

/* npy_file.c: reads the next case of a .npy file. */
void read_npy_case(reader *self);

/* other_forms.c: recognizes unsupported kinds of file from their first bytes. */

/* Rejects a file whose magic bytes or title show an unsupported format, such as PNG or zip. */
void reject_declared_form(tokenizer *text, const char *opening);
