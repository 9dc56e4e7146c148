/* A report as values, and its views: the terminal, Markdown, and one self-contained HTML page. */
#pragma once

#include "bench/results.h"
#include "support/table.h"

typedef struct {
    const char *heading;
    table rows;      /* may be empty */
    const char *svg; /* may be NULL */
} section;

typedef struct {
    const char *title;
    const char *conclusion; /* may be NULL */
    LIST_OF(section) sections;
    string_list notes;
    run_context context;
} page;

typedef struct {
    const char *json, *markdown, *html; /* any may be NULL */
} report_paths;

/* Fails before a long run if a report could not be made after it. */
void require_reports(const report_paths *paths);

/* Prints the page, writes the Markdown and HTML that are asked for, and frees it. */
void publish(page *self, const report_paths *paths);
