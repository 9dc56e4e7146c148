/* Splits a text file into tokens as it streams in. Separators, quotes, line ends, titles and row
 * labels are all handled here, so the reader sees only cells and the marks that delimit rows. */
#pragma once

#include "number.h"
#include "read_options.h"

#include <setjmp.h>
#include <stdio.h>

typedef enum {
    TOKEN_CELL,
    TOKEN_LINE_END,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_SEMICOLON,
    TOKEN_END
} token_kind;

typedef struct {
    number_kind kind;
    double value;
    size_t line, place; /* both count from 1 */
} number_token;

enum { MESSAGE_SIZE = 1024, LONGEST_QUOTED = 40 };

typedef struct {
    /* The current token. */
    token_kind kind;
    number_token number;
    size_t line;

    jmp_buf on_error;            /* where `reject` jumps to */
    char error[MESSAGE_SIZE];    /* empty, or why the file was rejected */
    char notes[2][MESSAGE_SIZE]; /* on skipped titles, and on skipped labels; each may be empty */

    const read_options *options;

    /* While this is set, each character is a cell, whose value is its place in this string. */
    const char *symbols;
    bool bracketed, semicolon_ends_row;
    bool lines_may_differ;    /* in their separator, as a header and the cells may */
    char label_separator;     /* if set, each line starts with a label, which ends at this */
    bool has_numbered_labels; /* the first label starts with a digit */
    char *last_title;         /* a copy of it, or NULL */
    size_t title_fields;      /* of the last title, if it is separated as the data is */
    LIST_OF(char *) names;    /* of the columns, if a header gives them */

    /* For --columns. While `field_separator` is set, a field that is not chosen is the cell 0. */
    LIST_OF(size_t) chosen; /* in the user's order, and counted from 0 */
    bool *is_chosen;        /* for each of the file's `width` columns */
    size_t width;
    char field_separator;
    bool ignores_choice; /* the file is a series of one unnamed column, so there is no choice */

    size_t valueless_line; /* a line of separators alone, or 0 */
    /* An error to give if no cell shows that its point or comma is a decimal mark. */
    char decimal_doubt[MESSAGE_SIZE];
    bool is_decimal_mark_certain;

    FILE *file;
    char *buffer; /* with PLAIN_MARGIN more bytes at each end */
    size_t buffer_size;
    const char *at;
    char *end;                       /* points at a '\0' */
    char separator, decimal_mark;    /* ' ', ',' or ';', and '.' or ',', once known */
    size_t cells_in_row, rows_ended; /* so far */
} tokenizer;

/* Reads nothing yet. `self` must be zeros. */
void tokenizer_open(tokenizer *self, FILE *file, const read_options *options);
void tokenizer_close(tokenizer *self);
void next_token(tokenizer *self);
void skip_line_ends(tokenizer *text);

/* The number of cells from the current one to the end of its line, if that is at most two and none
 * is a fraction. Otherwise 3. It moves past nothing. */
size_t whole_cells_ahead(const tokenizer *self);

/* Takes the cells after the current one while they are plain; next_token then goes on from there.
 */
size_t take_plain_cells(tokenizer *self, uint8_t *cells, size_t room);

/* For a file that is not text. Returns how many bytes there were. */
size_t take_bytes(tokenizer *self, void *bytes, size_t count);

/* Both may move the text. `refill` buffers enough for any token. `buffer_more` grows the buffer if
 * it must, and is false if it can add nothing. */
void refill(tokenizer *self);
bool buffer_more(tokenizer *self);
void pass_line_end(tokenizer *self);

/* Records the error, after "line N: " unless `line` is 0, and jumps to `on_error`. So any memory
 * that is held across a call must belong to the tokenizer or the reader, which free it. */
PRINTF_LIKE(3) noreturn void reject_at(tokenizer *self, size_t line, const char *pattern, ...);
#define reject(self, ...) reject_at(self, (self)->line, __VA_ARGS__)
#define reject_file(self, ...) reject_at(self, 0, __VA_ARGS__)

static inline bool may_have_labels(const tokenizer *self) {
    return self->options->labels == UNSAID && !self->label_separator && !self->field_separator &&
           !self->bracketed;
}

/* titles.c: the end of the message for a row's first cell, which is no number and has just been
 * passed. */
const char *first_cell_advice(const tokenizer *text);
