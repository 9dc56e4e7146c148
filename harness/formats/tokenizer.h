/* Text to tokens, streaming. All spellings end here: separators, quotes, line ends and titles. */
#pragma once

#include "plain_cells.h"
#include "support/basics.h"

#include <stdio.h>

typedef enum { TOKEN_CELL, TOKEN_LINE_END, TOKEN_OPEN, TOKEN_CLOSE, TOKEN_END } token_kind;

enum { MESSAGE_SIZE = 320, MAX_NOTES = 4, TEXT_BUFFER_SIZE = 1 << 16 };

typedef struct {
    /* The current token. After an error it is TOKEN_END for good. */
    token_kind kind;
    int32_t value;
    size_t line;

    char error[MESSAGE_SIZE]; /* empty, or the first error */
    char notes[MAX_NOTES][MESSAGE_SIZE];
    size_t note_count;

    /* While this is set, each character is a cell, whose value is its place in this string. */
    const char *symbols;

    FILE *file;
    const char *at;
    char *end; /* points at a '\0' */
    bool bracketed, noted_grouping;
    char separator;      /* ' ', ',' or ';' once known */
    size_t cells_in_row; /* so far */
    char buffer[PLAIN_MARGIN + TEXT_BUFFER_SIZE + PLAIN_MARGIN];
} tokenizer;

/* Skips any titles, and reads the first token. `self` must be zeros, but for `symbols`. */
void tokenizer_start(tokenizer *self, FILE *file);
void next_token(tokenizer *self);

/* Takes the cells after the current one while they are plain; next_token then goes on from there.
 */
size_t take_plain_cells(tokenizer *self, uint8_t *cells, size_t room);

/* Records an error, unless there is one already. */
PRINTF_LIKE(2) void reject(tokenizer *self, const char *pattern, ...);
PRINTF_LIKE(2) void remark(tokenizer *self, const char *pattern, ...);
