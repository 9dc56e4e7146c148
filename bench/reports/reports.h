/* A report as values, and its views: the terminal, Markdown, and one self-contained HTML page. */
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
    run_context context;
} page;

typedef struct {
    const char *json, *markdown, *html; /* any may be NULL */
} report_paths;

/* Fails before a long run if a report could not be made after it. */
void require_reports(const report_paths *paths);

/* Prints the page, writes the Markdown and HTML that are asked for, and frees it. */
void publish(page *self, const report_paths *paths);

/* Plots, drawn by gnuplot, as SVG text for a page. */
typedef struct {
    const char *label;
    interval value;
} bar;

typedef LIST_OF(bar) bar_list;

/* A point with its interval for each bar, on a logarithmic axis with a line at 1. */
const char *plot_ratios(const char *axis_title, const bar_list *bars);

/* Cells per second against size, with a line for each kernel that has `like`'s problem and variant.
 */
const char *plot_scaling(const results *run, const sample_set *like);

/* From samples and verdicts to the reports that the user asked for. */
void report_results(const results *run, const string_list *notes, const report_paths *paths);
void report_comparison(const comparison *self, const char *conclusion, const run_context *context,
                       const report_paths *paths);
