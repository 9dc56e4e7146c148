/* Keeps the start and the end of a child process's output, in a fixed amount of memory. */
#pragma once

#include "basics.h"

#include <stdio.h>

typedef struct {
    char head[2048], tail[8192]; /* the output's start and end, as strings that may overlap */
    size_t tail_length, total_length;
    /* If not NULL, a file to which read_excerpt() also writes the output, up to `copy_room` more
     * bytes. */
    FILE *copy;
    size_t copy_room;
} excerpt;

void clear_excerpt(excerpt *self);

/* Adds the result of one read() from the descriptor `from` to the excerpt. Returns false at end of
 * file, or on an error. */
bool read_excerpt(excerpt *self, int from);

const char *last_lines(const excerpt *self, size_t count);

/* Writes the output's first and last few lines to `outline`. Both ends matter, because some
 * runtimes print an error before the stack trace, and some after. */
enum { OUTLINE_SIZE = 3072 };
void outline_excerpt(const excerpt *self, char outline[OUTLINE_SIZE]);
