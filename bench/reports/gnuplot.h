/* Runs gnuplot on a script to draw an SVG picture. */
#pragma once

#include "support/files.h"

typedef struct {
    output_file script;
    const char *picture;
    string_list labels;
    size_t longest; /* the length of the longest label, in bytes */
} plot;

/* Starts a plot `height` pixels high, and returns the script file to write gnuplot commands to.
 * gnuplot will run the script in gridpath's temporary folder. */
FILE *begin_plot(plot *self, size_t height);

/* Returns a placeholder to put in the script instead of `label`; finish_plot puts the label into
 * the SVG. gnuplot can run shell commands, so it must never see a user's text. */
const char *placeholder(plot *self, const char *label);

/* Runs gnuplot, and returns the text of the <svg> element. */
const char *finish_plot(plot *self);
