/* Summarises the first lines of a file without consuming them, so that titles.c can tell titles,
 * column names and rows of data apart. */
#pragma once

#include "tokenizer.h"

typedef enum { FIELD_EMPTY, FIELD_WORDS, FIELD_MISSING, FIELD_NUMBER } field_kind;

typedef struct {
    const char *start, *end;
    size_t fields; /* the number of fields, not counting empty ones at the end */
    /* Both counts skip the first field. `numbers` counts numbers and missing-value marks such as
     * NA. `filled` counts the fields that are not empty. */
    size_t numbers, filled;
    field_kind first;
    int32_t first_value; /* the first field's value, or -1 if it is not an integer */
    char separator;      /* ';', ',', '\t' or ' ' */
    bool counts_up;      /* the fields from the first number on are 0, 1, 2... or 1, 2, 3... */
} line_survey;

line_survey survey(const tokenizer *text, const char *start);

/* Surveys the current line and the next three non-empty lines. Any past the end of the file get 0
 * fields. */
enum { SURVEYED = 4 };
void survey_lines(tokenizer *text, line_survey lines[SURVEYED]);

const char *after_empty_cells(const char *at);
const char *next_filled_line(const char *at);
bool starts_with_number(const char *line);

/* Whether the line starts with a date or time, perhaps quoted: 2026-01-31, 2026-01, 31.1.2026,
 * 1/31/26 or 12:30. */
bool starts_with_date(const char *line);
