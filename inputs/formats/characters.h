/* Helpers for scanning cells and the separators between them, in NUL-terminated text. */
#pragma once

#include "support/basics.h"

#define DIGITS "0123456789"

/* Returns the length in bytes of the blank at `text`, or 0 if there is none. No-break spaces count,
 * since text pasted from web pages has them. */
static inline size_t blank_length(const char *text) {
    if (*text == ' ' || *text == '\t')
        return 1;
    if ((unsigned char)*text < 0x80)
        return 0;
    return starts_with(text, "\xc2\xa0") ? 2 : starts_with(text, "\xe2\x80\xaf") ? 3 : 0;
}

static inline const char *after_blanks(const char *text) {
    while (blank_length(text))
        text += blank_length(text);
    return text;
}

static inline bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}
static inline bool is_separator(char byte) {
    return byte == ',' || byte == ';';
}
static inline bool is_open(char byte) {
    return byte == '[' || byte == '{';
}
static inline bool is_close(char byte) {
    return byte == ']' || byte == '}';
}

static inline bool ends_cell(const char *text) {
    return !*text || is_line_end(*text) || is_separator(*text) || is_close(*text) ||
           blank_length(text);
}

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline const char *end_of_line(const char *text) {
    return text + strcspn(text, "\r\n");
}

typedef struct {
    const char *text, *after;
    size_t length;
} cell_span;

/* Returns the cell at `start`, without its quotes. Unbalanced quotes are kept, so that the cell
 * later fails to parse as a number. */
static inline cell_span scan_cell(const char *start, bool has_decimal_commas) {
    if (*start == '"' || *start == '\'') {
        const char *text = after_blanks(start + 1);
        const char *close = text + strcspn(text, *start == '"' ? "\"\r\n" : "'\r\n");
        const char *end = close;
        while (end > text && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        if (*close == *start && ends_cell(close + 1))
            return (cell_span){text, close + 1, (size_t)(end - text)};
    }
    const char *end = start + 1;
    while (!ends_cell(end) || (has_decimal_commas && *end == ',' && is_digit(end[1])))
        end++;
    return (cell_span){start, end, (size_t)(end - start)};
}

/* Returns the field [start, end) without the blanks and double quotes around it. */
static inline cell_span trimmed_field(const char *start, const char *end) {
    const char *text = start, *last = end;
    while (text < last && (blank_length(text) || *text == '"'))
        text += larger(blank_length(text), 1);
    while (last > text && strchr(" \t\"", last[-1]))
        last--;
    return (cell_span){text, end, last > text ? (size_t)(last - text) : 0};
}

/* Returns the end of the field at `at`, which may hold any text, quoted or not. A `separator` of '
 * ' means any blank. */
static inline const char *end_of_field(const char *at, char separator) {
    for (bool is_quoted = false; *at && !is_line_end(*at); at++) {
        is_quoted ^= *at == '"';
        if (!is_quoted && (separator == ' ' ? blank_length(at) > 0 : *at == separator))
            break;
    }
    return at;
}
