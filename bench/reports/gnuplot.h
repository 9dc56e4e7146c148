/* Runs gnuplot on a script, for a picture in SVG. */
#pragma once

#include "support/files.h"

typedef struct {
    output_file script;
    const char *picture;
    string_list labels;
    size_t longest; /* the bytes in the longest label */
} plot;

/* Returns the script, to which the caller adds its commands. gnuplot runs in the scratch folder. */
FILE *begin_plot(plot *self, size_t height);

/* gnuplot can run commands, so it never sees users' text: it draws placeholders, which are then
 * replaced in the SVG. A long label is cut short. */
const char *placeholder(plot *self, const char *label);

/* Returns the text of the <svg> element. */
const char *finish_plot(plot *self);
