/* Runs gnuplot to draw an SVG picture, and then puts the labels into the picture. */
#include "gnuplot.h"

#include "support/text.h"
#include "support/tools.h"

#include <stdlib.h>

#define PLACEHOLDER "gridpathlabel"
enum { LONGEST_LABEL = 44, KEPT_END = 18 };

FILE *begin_plot(plot *self, size_t height) {
    *self =
        (plot){.script = begin_file(scratch_path("plot.gp")), .picture = scratch_path("plot.svg")};
    fprintf(
        self->script.file,
        "set terminal svg size 720,%zu dynamic noenhanced font 'sans-serif,13' background 'white'\n"
        "set output '%s'\nset border 3 linecolor '#666666'\nset tics nomirror\n"
        "set grid linecolor '#dddddd' dashtype solid\n",
        height, file_name(self->picture));
    return self->script.file;
}

/* Returns the offset at which the UTF-8 character that contains this byte starts. */
static size_t character_start(const char *text, size_t byte) {
    while ((text[byte] & 0xc0) == 0x80)
        byte--;
    return byte;
}

const char *placeholder(plot *self, const char *label) {
    label = printable(label);
    size_t length = strlen(label);
    /* Shorten a long label in the middle, since benchmark names differ at their ends. */
    if (length > LONGEST_LABEL)
        label = format("%.*s...%s", (int)character_start(label, LONGEST_LABEL - KEPT_END), label,
                       label + character_start(label, length - KEPT_END));
    APPEND(&self->labels, label);
    self->longest = larger(self->longest, smaller(length, LONGEST_LABEL));
    return format(PLACEHOLDER "%zu", self->labels.count - 1);
}

const char *finish_plot(plot *self) {
    finish_file(&self->script);
    tool_reply drawn = ask_tool(
        (launch){.argv = ARGV("gnuplot", "--default-settings", file_name(self->script.path)),
                 .folder = folder_of(self->picture)},
        "gnuplot-nox");
    const char *svg = drawn.succeeded ? strstr(read_file(self->picture), "<svg") : NULL;
    if (!svg)
        fail("gnuplot failed: %s", drawn.errors);

    text_builder text;
    FILE *out = begin_text(&text);
    for (const char *found = strstr(svg, PLACEHOLDER); found; found = strstr(svg, PLACEHOLDER)) {
        fwrite(svg, 1, (size_t)(found - svg), out);
        char *after = NULL;
        size_t number = strtoul(found + strlen(PLACEHOLDER), &after, 10);
        put_html(out, number < self->labels.count ? self->labels.items[number] : "");
        svg = after;
    }
    fputs(svg, out);
    free(self->labels.items);
    return end_text(&text);
}
