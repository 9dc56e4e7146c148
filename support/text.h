/* Text for output: escapes it for terminals, shells, HTML and Markdown, colours it, wraps its
 * lines, formats numbers, and builds strings through a FILE. Returned strings last until exit. */
#pragma once

#include <stdio.h>

/* Returns the text as one line of valid UTF-8, with control characters and invalid bytes as
 * \xNN. */
const char *printable(const char *text);

/* Returns the text quoted as one shell word, using only printable characters. */
const char *shell_word(const char *text);

/* Formats a number with thousands separators, as in "1,234,567". */
const char *grouped(size_t number);

/* Writes each line of the text indented, with unprintable characters other than tabs escaped. */
void put_indented(FILE *out, const char *text);
void put_html(FILE *out, const char *text);
void put_markdown(FILE *out, const char *text);

typedef enum { RED = 31, GREEN = 32, YELLOW = 33 } colour;

/* Returns the text, in colour if standard output is a terminal and NO_COLOR is not set. */
const char *coloured(colour which, const char *text);

/* Prints a line to standard output. On a terminal it is broken between words to fit, and its later
 * lines are indented further. */
void print_wrapped(const char *indent, const char *text);

/* Builds a string through a FILE. Write to the stream that begin_text() returns, and then call
 * end_text() to get the string, which lasts until exit. */
typedef struct {
    FILE *file;
    char *text;
    size_t size, capacity;
} text_builder;

FILE *begin_text(text_builder *builder);
const char *end_text(text_builder *builder);
