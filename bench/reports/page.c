/* Renders a report (a `page`) as Markdown and as HTML, and writes its files. */
#include "reports.h"

#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <stdlib.h>

void require_reports(const report_paths *paths) {
    require_writable(paths->json);
    require_writable(paths->markdown);
    require_writable(paths->html);
    if (paths->html)
        require_tool("gnuplot", "gnuplot-nox");
}

static table context_table(const json_t *context) {
    static const char *const rows[][2] = {{"date", "date"},
                                          {"CPU", "cpu"},
                                          {"gridpath's compiler", "compiler"},
                                          {"kernel files", "kernel_file_compiler"},
                                          {"timing method", "timing_method"},
                                          {"seed", "seed"},
                                          {"command", "command"}};
    table facts = {.alignment = "ll"};
    TABLE_ROW(&facts, "item", "value");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (*context_text(context, rows[i][1]))
            TABLE_ROW(&facts, rows[i][0], context_text(context, rows[i][1]));
    return facts;
}

page new_page(const char *title, exit_status status, string_list notes, const json_t *context) {
    page self = {.title = title,
                 .status = status,
                 .notes = notes,
                 .context = context,
                 .legend.alignment = "ll"};
    TABLE_ROW(&self.legend, "column", "meaning");
    return self;
}

static const char html_head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>gridpath</title>\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>body{font:15px/1.45 sans-serif;color:#222;background:#fff;max-width:52rem;margin:2rem "
    "auto;padding:0 1rem}"
    "table{border-collapse:collapse;display:block;overflow-x:auto;font-variant-numeric:tabular-"
    "nums}"
    "td,th{padding:.2rem .7rem;border-bottom:1px solid #ddd}.l{text-align:left}"
    ".r{text-align:right;white-space:nowrap}h2{font-size:1.15rem;margin-top:2rem}"
    "h1{font-size:1rem;color:#666}td:first-child{min-width:6rem}"
    "header{font-size:1.25rem;padding-left:1rem;border-left:5px solid #c62828}"
    ".exit-0{border-color:#2e7d32}.exit-2{border-color:#e69f00}"
    "svg{display:block;max-width:720px;margin:1rem 0}</style>\n";

/* Writes a title, a heading or a paragraph, with its HTML tag or after its Markdown mark. */
static void put_block(FILE *out, bool is_html, const char *tag, const char *mark,
                      const char *text) {
    fputs(is_html ? format("<%s>", tag) : mark, out);
    (is_html ? put_html : put_markdown)(out, text);
    fputs(is_html ? format("</%s>\n", tag) : "\n", out);
}

void write_report(page *self, const char *path, const char *text) {
    int cause = try_write_file(path, text);
    if (cause)
        self->unwritten = format("%s%scannot write %s: %s", self->unwritten ? self->unwritten : "",
                                 self->unwritten ? "; " : "", printable(path), strerror(cause));
}

static const char *document(const page *self, bool is_html) {
    text_builder text;
    FILE *out = begin_text(&text);
    fputs(is_html ? html_head : "", out);
    put_block(out, is_html, "h1", "## ", self->title);
    fputs(is_html ? format("<header class=\"exit-%d\">\n", (int)self->status) : "", out);
    const char *opening = self->verdict ? format("%s: ", self->verdict) : "";
    FOR_EACH (sentence, &self->conclusion) {
        put_block(out, is_html, "p", "\n", format("%s%s", opening, *sentence));
        opening = "";
    }
    fputs(is_html ? "</header>\n" : "", out);
    if (self->tally)
        put_block(out, is_html, "p", "\n", self->tally);
    FOR_EACH (each, &self->notes)
        put_block(out, is_html, "p", "\n", format("Note: %s", *each));
    FOR_EACH (part, &self->sections) {
        const char *plot = is_html && part->svg ? part->svg : "";
        if (part->rows.cells.count || *plot)
            put_block(out, is_html, "h2", "\n### ", part->heading);
        if (part->rows.cells.count) {
            fputs(is_html ? "" : "\n", out);
            (is_html ? table_print_html : table_print_markdown)(out, &part->rows);
        }
        fputs(plot, out);
    }
    fputs(is_html ? "</html>\n" : "", out);
    return end_text(&text);
}

void publish(page *self, const report_paths *paths) {
    print_page(self);
    APPEND(&self->sections, (section){.heading = "What the columns mean", .rows = self->legend});
    APPEND(&self->sections,
           (section){.heading = "Machine and command", .rows = context_table(self->context)});
    if (paths->markdown)
        write_report(self, paths->markdown, document(self, false));
    if (paths->html)
        write_report(self, paths->html, document(self, true));
    FOR_EACH (part, &self->sections)
        table_free(&part->rows);
    free(self->sections.items);
    free(self->conclusion.items);
    if (self->unwritten)
        fail("%s", self->unwritten);
}
