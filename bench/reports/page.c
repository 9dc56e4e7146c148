/* Renders a page for the terminal, as Markdown and as HTML. */
#include "reports.h"

#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <inttypes.h>
#include <stdlib.h>

void require_reports(const report_paths *paths) {
    require_writable(paths->json);
    require_writable(paths->markdown);
    require_writable(paths->html);
    if (paths->html)
        require_tool("gnuplot", "gnuplot-nox");
}

static table context_table(const run_context *run) {
    table facts = {.alignment = "ll"};
    TABLE_ROW(&facts, "run", run->date);
    TABLE_ROW(&facts, "CPU", run->cpu);
    TABLE_ROW(&facts, "gridpath's compiler", run->compiler);
    if (*run->loaded)
        TABLE_ROW(&facts, "kernel files", run->loaded);
    TABLE_ROW(&facts, "timing method", run->method);
    TABLE_ROW(&facts, "seed", format("%" PRIu64, run->seed));
    TABLE_ROW(&facts, "command", run->command);
    return facts;
}

static void print_terminal(const page *self) {
    const run_context *run = &self->context;
    printf("%s; gridpath built by %s\n", printable(run->cpu), printable(run->compiler));
    if (*run->loaded)
        printf("kernel files built by %s\n", printable(run->loaded));
    FOR_EACH (part, &self->sections) {
        if (part->rows.cells.count == 0)
            continue;
        printf("\n%s\n", printable(part->heading));
        table_print(stdout, &part->rows);
    }
    fflush(stdout);
    for (size_t i = 0; i < self->notes.count; i++)
        note("%s", printable(self->notes.items[i]));
    if (self->conclusion)
        printf("\n%s\n", self->conclusion);
}

/* A kind of document: how it escapes text and lays out a table, and the marks around its blocks. */
typedef struct {
    void (*put_text)(FILE *, const char *);
    void (*put_table)(FILE *, const table *);
    const char *opening, *title[2], *heading[2], *paragraph[2], *before_table, *closing;
    bool has_plots;
} markup;

static const markup markdown = {
    put_markdown, table_print_markdown, "", {"## ", "\n"}, {"\n### ", "\n"}, {"\n", "\n"}, "\n", "",
    false};

static const markup html = {
    put_html,
    table_print_html,
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>gridpath</title>\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>body{font:15px/1.45 sans-serif;color:#222;background:#fff;max-width:52rem;margin:2rem "
    "auto;padding:0 1rem}"
    "table{border-collapse:collapse;display:block;overflow-x:auto;font-variant-numeric:tabular-"
    "nums}"
    "td,th{padding:.2rem .7rem;border-bottom:1px solid #ddd}.l{text-align:left}"
    ".r{text-align:right;white-space:nowrap}h2{font-size:1.15rem;margin-top:2rem}"
    "svg{display:block;max-width:720px;margin:1rem 0}</style>\n",
    {"<h1>", "</h1>\n"},
    {"<h2>", "</h2>\n"},
    {"<p>", "</p>\n"},
    "",
    "</html>\n",
    true};

static void put_block(FILE *out, const markup *style, const char *const marks[2],
                      const char *text) {
    fputs(marks[0], out);
    style->put_text(out, text);
    fputs(marks[1], out);
}

static void put_section(FILE *out, const markup *style, const section *part) {
    bool has_plot = style->has_plots && part->svg;
    if (part->rows.cells.count || has_plot)
        put_block(out, style, style->heading, part->heading);
    if (part->rows.cells.count) {
        fputs(style->before_table, out);
        style->put_table(out, &part->rows);
    }
    if (has_plot)
        fputs(part->svg, out);
}

void write_report(page *self, const char *path, const char *text) {
    int cause = try_write_file(path, text);
    if (cause)
        self->unwritten = format("%s%scannot write %s: %s", self->unwritten ? self->unwritten : "",
                                 self->unwritten ? "; " : "", printable(path), strerror(cause));
}

static const char *document(const page *self, const markup *style) {
    text_builder text;
    FILE *out = begin_text(&text);
    fputs(style->opening, out);
    put_block(out, style, style->title, self->title);
    if (self->conclusion)
        put_block(out, style, style->paragraph, self->conclusion);
    for (size_t i = 0; i < self->notes.count; i++)
        put_block(out, style, style->paragraph, format("Note: %s", self->notes.items[i]));
    for (size_t i = 0; i < self->sections.count; i++)
        put_section(out, style, &self->sections.items[i]);
    section facts = {"Machine and command", context_table(&self->context), NULL};
    put_section(out, style, &facts);
    table_free(&facts.rows);
    fputs(style->closing, out);
    return end_text(&text);
}

void publish(page *self, const report_paths *paths) {
    print_terminal(self);
    if (paths->markdown)
        write_report(self, paths->markdown, document(self, &markdown));
    if (paths->html)
        write_report(self, paths->html, document(self, &html));
    for (size_t i = 0; i < self->sections.count; i++)
        table_free(&self->sections.items[i].rows);
    free(self->sections.items);
    if (self->unwritten)
        fail("%s", self->unwritten);
}
