/* The start and the end of what a child wrote, however much that is. */
#pragma once

#include "basics.h"

#include <stdio.h>

typedef struct {
    char head[2048], tail[8192]; /* strings; they overlap if little was written */
    size_t tail_length, total_length;
    FILE *copy; /* NULL, or receives what is read, up to `copy_room` more bytes */
    size_t copy_room;
} excerpt;

void clear_excerpt(excerpt *self);

/* Reads once. False at the end of the stream. */
bool read_excerpt(excerpt *self, int from);

const char *last_lines(const excerpt *self, size_t count);

/* Writes the first and the last lines as a string. Some runtimes name an error before their stack
 * trace, and some after it. */
enum { OUTLINE_SIZE = 3072 };
void outline_excerpt(const excerpt *self, char outline[OUTLINE_SIZE]);
