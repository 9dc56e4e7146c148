/* A table of strings, which can be printed as plain text, Markdown or HTML. */
#pragma once

#include "basics.h"

#include <stdio.h>

typedef struct {
    const char *alignment; /* an 'l' or an 'r' for each column */
    string_list cells;     /* row by row, the headings first */
} table;

/* Adds a row. `cells` must have one string for each column. */
void table_add(table *self, const char *const *cells);
#define TABLE_ROW(self, ...) table_add(self, (const char *const[]){__VA_ARGS__})

void table_print(FILE *out, const table *self);
void table_print_markdown(FILE *out, const table *self);
void table_print_html(FILE *out, const table *self);
void table_free(table *self);
