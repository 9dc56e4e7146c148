/* A first look at the lines at the top of a file, to tell titles, headers and rows apart. */
#pragma once

#include "tokenizer.h"

typedef enum { FIELD_EMPTY, FIELD_WORDS, FIELD_MISSING, FIELD_NUMBER } field_kind;

typedef struct {
    const char *start, *end;
    size_t fields;          /* up to the last that is not empty */
    size_t numbers, filled; /* of those after the first; a missing number counts as one */
    field_kind first;
    int32_t first_value; /* -1 unless it is whole */
    char separator;      /* ';', ',', '\t' or ' ' */
    bool counts_up;      /* the fields from the first number on are 0, 1, 2... or 1, 2, 3... */
} line_survey;

line_survey survey(const tokenizer *text, const char *start);

/* The current line, and the three below it that are not empty. Past the end they have no fields. */
enum { SURVEYED = 4 };
void survey_lines(tokenizer *text, line_survey lines[SURVEYED]);

const char *after_empty_cells(const char *at);
const char *next_filled_line(const char *at);
bool starts_with_number(const char *line);

/* As in 2026-01-31, 2026-01, 31.1.2026, 1/31/26 or 12:30, perhaps in quotes. */
bool starts_with_date(const char *line);
