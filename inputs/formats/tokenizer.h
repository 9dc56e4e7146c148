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
    size_t line, place; /* its line, and its cell number in the row, both counted from 1 */
} number_token;

enum { MESSAGE_SIZE = 1024, LONGEST_QUOTED = 40 };

typedef struct {
    /* The current token. */
    token_kind kind;
    number_token number;
    size_t line;

    jmp_buf on_error;         /* where `reject` jumps to */
    char error[MESSAGE_SIZE]; /* empty, or why the file was rejected */
    /* Notices to print for the user: [0] says which title lines were skipped, and [1] that row
     * labels were skipped. Each is "" if there is nothing to say. */
    char notes[2][MESSAGE_SIZE];

    const read_options *options;

    /* If not NULL, each character is one cell, whose value is its index in this string. */
    const char *symbols;
    bool bracketed, semicolon_ends_row;
    /* Whether lines may use different separators, such as spaces in the header and commas in the
     * rows. */
    bool lines_may_differ;
    /* If not 0, each line starts with a row label that ends at this character. */
    char label_separator;
    bool has_numbered_labels; /* the first row's label starts with a digit */
    char *last_title; /* a copy of the last line skipped above the data (a "title"), or NULL */
    /* The number of fields in the last title line, or 0 if its separator differs from the
     * data's. */
    size_t title_fields;
    LIST_OF(char *) names; /* the column names, if a header gives them */

    /* State for --columns, the option that selects which columns to read. While `field_separator`
     * is set, each unselected field is read as 0, so it may hold any text. */
    LIST_OF(size_t) chosen; /* the selected columns, from 0, in the user's order */
    bool *is_chosen;        /* a flag for each of the file's `width` columns */
    size_t width;
    char field_separator;
    /* Whether --columns was ignored for this file, which holds a series as one unnamed column. The
     * option is then taken to be meant for the other series' file. */
    bool ignores_choice;

    /* The number of a line that has separators but no values, such as ",,,", or 0 if none was seen.
     * Such a line may be a missing row, so the file is rejected if a matrix row follows. */
    size_t valueless_line;
    /* The error to report if the file never shows whether a number such as 1,234 has a decimal mark
     * or a thousands separator. */
    char decimal_doubt[MESSAGE_SIZE];
    bool is_decimal_mark_certain;

    FILE *file;
    char *buffer; /* the buffered text, with PLAIN_MARGIN spare bytes at each end */
    size_t buffer_size;
    const char *at;
    char *end; /* the '\0' that ends the buffered text */
    /* Once known, the character between cells (' ', ',' or ';') and the decimal mark ('.' or
     * ','). */
    char separator, decimal_mark;
    size_t cells_in_row, rows_ended; /* counts of the cells read in this row, and of rows read */
} tokenizer;

/* Sets up a zeroed tokenizer, without reading from the file. */
void tokenizer_open(tokenizer *self, FILE *file, const read_options *options);
void tokenizer_close(tokenizer *self);
void next_token(tokenizer *self);
void skip_line_ends(tokenizer *text);

/* Returns 1 or 2 if the rest of this line, from the current cell on, is that many integers.
 * Otherwise returns 3. Consumes no text. */
size_t whole_cells_ahead(const tokenizer *self);

/* Reads the following cells by the SIMD fast path while they are space-separated numbers in 0..255,
 * and returns their count. next_token resumes after them. */
size_t take_plain_cells(tokenizer *self, uint8_t *cells, size_t room);

/* Reads up to `count` raw bytes of a binary file, and returns how many it read. */
size_t take_bytes(tokenizer *self, void *bytes, size_t count);

/* `refill` buffers enough text for any one token. `buffer_more` reads more, growing the buffer if
 * needed, and returns false if it cannot. Both may move the text, which invalidates pointers into
 * the buffer. */
void refill(tokenizer *self);
bool buffer_more(tokenizer *self);
void pass_line_end(tokenizer *self);

/* Records the error, prefixed with "line N: " unless `line` is 0, and longjmps to `on_error`. To
 * avoid a leak, any memory held during a call must belong to the tokenizer or the reader. */
PRINTF_LIKE(3) noreturn void reject_at(tokenizer *self, size_t line, const char *pattern, ...);
#define reject(self, ...) reject_at(self, (self)->line, __VA_ARGS__)
#define reject_file(self, ...) reject_at(self, 0, __VA_ARGS__)

static inline bool may_have_labels(const tokenizer *self) {
    return self->options->labels == UNSAID && !self->label_separator && !self->field_separator &&
           !self->bracketed;
}

/* titles.c: returns advice to append to the error when a row's first cell is not a number. Call it
 * just after reading that cell. */
const char *first_cell_advice(const tokenizer *text);
