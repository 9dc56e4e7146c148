/* The reports of `bench` and `compare`. A report is built as a page of tables and plots, and then
 * shown in the terminal, as Markdown, or as one self-contained HTML file. */
#pragma once

#include "bench/gate/gate.h"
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
    const json_t *context;
    const char *unwritten; /* NULL, or why some of its files could not be written */
} page;

typedef struct {
    const char *json, *markdown, *html; /* any may be NULL */
} report_paths;

/* Fails before a long run if a report could not be made after it. */
void require_reports(const report_paths *paths);

/* Writes one of the page's files. If that fails, the others are still written, and `publish` then
 * fails the command. */
void write_report(page *self, const char *path, const char *text);

/* Prints the page, writes the Markdown and HTML that are asked for, and frees it. */
void publish(page *self, const report_paths *paths);

/* One row of a ratio plot. The plot functions below run gnuplot, and return the text of an SVG
 * picture. */
typedef struct {
    const char *label;
    interval value;
} bar;

typedef LIST_OF(bar) bar_list;

/* A point with its interval for each bar, on a logarithmic axis with a line at 1. */
const char *plot_ratios(const char *axis_title, const bar_list *bars);

/* Cells per second against size, with a line for each kernel that has `like`'s problem and
 * variant. */
const char *plot_scaling(const results *run, const sample_set *like);

/* heat_map.c: the picture of `solve --plot`, under two lines of text. The path may be empty. */
const char *plot_heat_map(const char *name, const char *caption, const problem_spec *problem,
                          const grid *cells, const gridpath_answer *best);

/* These build the report of `bench` or of `compare`, print it, and write the files in `paths`. */
void report_results(const results *run, const report_paths *paths);
void report_comparison(const comparison *self, const report_paths *paths);
