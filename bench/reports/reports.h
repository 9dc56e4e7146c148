/* The reports of `bench` and `compare`. A report is built as a page of tables and plots, and then
 * shown in the terminal, as Markdown, or as one self-contained HTML file. */
#pragma once

#include "bench/history/history.h"
#include "support/table.h"

typedef struct {
    const char *heading;
    table rows;            /* may be empty */
    const char *svg;       /* may be NULL */
    size_t verdict_column; /* the one that has colour on a terminal, or 0 for none */
} section;

typedef struct {
    const char *title;
    const char *verdict;    /* NULL, or the word before the conclusion, such as PASS */
    exit_status status;     /* which gives that word its colour */
    string_list conclusion; /* sentences: they end the terminal's output, and open a document */
    const char *tally;      /* may be NULL */
    table legend;           /* what the columns mean, for a document */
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

/* A page with no sections yet, whose legend has only its headings. */
page new_page(const char *title, exit_status status, string_list notes, const json_t *context);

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

/* Cells per second against a parameter, or with no name against size. There is a line for each
 * kernel whose grids differ from `like`'s only in that. */
const char *plot_speeds(const results *run, const sample_set *like, const char *param_name);

/* Speed against commit, as a multiple of the first commit's. */
const char *plot_history(const history_line *line);

/* heat_map.c: the picture of `solve --plot`, under two lines of text. The path may be empty. */
const char *plot_heat_map(const char *name, const char *caption, const problem_spec *problem,
                          const grid *cells, const gridpath_answer *best);

/* Each of these builds a report, prints it, and writes the files in `paths`. */
void report_results(const results *run, exit_status status, const report_paths *paths);
void report_comparison(const comparison *self, exit_status status, const report_paths *paths);
void report_history(const history *self, const results *run, exit_status status,
                    const report_paths *paths);

/* terminal.c: prints the page, with tables that fit 80 columns. */
void print_page(const page *self);

/* The verdict of each matchup, as the list "comparisons" of a results file. */
json_t *verdicts_json(const comparison *self);
