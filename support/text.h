/* Users' text, made safe for each place that it is written to. Returned strings last until exit. */
#pragma once

#include <stdio.h>

/* Valid UTF-8 on one line: control characters and stray bytes become \xNN. */
const char *printable(const char *text);

/* One word of a shell command. It is printable, whatever the text holds. */
const char *shell_word(const char *text);

/* 1234567 as "1,234,567". */
const char *grouped(size_t number);

/* Writes text line by line, indented, and printable but for its tabs. */
void put_indented(FILE *out, const char *text);
void put_html(FILE *out, const char *text);
void put_markdown(FILE *out, const char *text);

typedef enum { RED = 31, GREEN = 32, YELLOW = 33 } colour;

/* The text, in colour if standard output is a terminal and NO_COLOR is not set. */
const char *coloured(colour which, const char *text);

/* Prints a line to standard output. On a terminal it is broken between words to fit, and its later
 * lines are indented further. */
void print_wrapped(const char *indent, const char *text);

/* Collects what is written to `file` into a string. end_text returns it, and it lasts until
 * exit. */
typedef struct {
    FILE *file;
    char *text;
    size_t size, capacity;
} text_builder;

FILE *begin_text(text_builder *builder);
const char *end_text(text_builder *builder);
