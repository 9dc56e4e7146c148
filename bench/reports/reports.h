/* The reports of `bench` and `compare`. A report is built as a page of tables and plots, and then
 * shown in the terminal, as Markdown, or as one self-contained HTML file. */
#pragma once

#include "bench/history/history.h"
#include "support/table.h"

typedef struct {
    const char *heading;
    table rows;            /* may be empty */
    const char *svg;       /* may be NULL */
    size_t verdict_column; /* the column to colour on a terminal, or 0 for none */
} section;

typedef struct {
    const char *title;
    const char *verdict;    /* NULL, or the word before the conclusion, such as PASS */
    exit_status status;     /* chooses the verdict's colour */
    string_list conclusion; /* sentences shown last in the terminal, and first in a file */
    /* A line that says how many kernels were faster, slower and so on; or NULL. */
    const char *tally;
    table legend; /* explains the columns, in Markdown and HTML only */
    LIST_OF(section) sections;
    string_list notes;
    const json_t *context;
    const char *unwritten; /* an error message if a file could not be written, or NULL */
} page;

typedef struct {
    const char *json, *markdown, *html; /* any may be NULL */
} report_paths;

/* Exits with an error if a report file is unwritable or gnuplot is missing. */
void require_reports(const report_paths *paths);

/* Returns an empty page. */
page new_page(const char *title, exit_status status, string_list notes, const json_t *context);

/* Writes one report file. A failure is only recorded, so that the other files are still written;
 * `publish` then exits with the error. */
void write_report(page *self, const char *path, const char *text);

/* Prints the page, writes the Markdown and HTML that are asked for, and frees it. */
void publish(page *self, const report_paths *paths);

/* One row of the picture that plot_ratios draws: a ratio with its interval. */
typedef struct {
    const char *label;
    interval value;
} bar;

typedef LIST_OF(bar) bar_list;

/* Plots each bar as a point with error bars, with a vertical line at the ratio 1. Like the other
 * plot functions below, it runs gnuplot and returns the text of an SVG picture. */
const char *plot_ratios(const char *axis_title, const bar_list *bars);

/* Plots speed, in cells per second, with one curve per kernel. The x axis is the parameter
 * `param_name`, or the grid size if that is NULL. It plots the benchmarks that differ from `like`
 * only in their kernel and their x value. */
const char *plot_speeds(const results *run, const sample_set *like, const char *param_name);

/* Plots each commit's speed as a multiple of the first commit's. */
const char *plot_history(const history_line *line);

/* Draws the grid as a heat map for `solve --plot`, with the path in `best` on top; that path may be
 * empty. `name` and `caption` form the title. */
const char *plot_heat_map(const char *name, const char *caption, const problem_spec *problem,
                          const grid *cells, const gridpath_answer *best);

/* Each of these builds a report, prints it, and writes the files in `paths`. */
void report_results(const results *run, exit_status status, const report_paths *paths);
void report_comparison(const comparison *self, exit_status status, const report_paths *paths);
void report_history(const history *self, const results *run, exit_status status,
                    const report_paths *paths);

/* terminal.c: prints the page, with tables that fit 80 columns. */
void print_page(const page *self);

/* Returns the verdict on each pair of OLD and NEW kernels as JSON, for the "comparisons" list of a
 * results file. */
json_t *verdicts_json(const comparison *self);
