/* A grid file as a command reads it: notes are shown, and any error fails the command. */
#pragma once

#include "reader.h"

typedef struct {
    const char *name;
    reader *reader;
    bool is_case_read; /* the next case is in the reader already */

    /* For two files of records. `reader` is then that of x. */
    const char *x_name, *y_name;
    reader *y_reader;
    grid joined; /* the current records of both */
} grid_file;

/* "-" is standard input. If the options have a `y_path`, the two files make one case, or if
 * they are FASTA or FASTQ, one for each record. */
grid_file input_open(const char *path, const problem_spec *problem, read_options options);

/* The text must outlast the input. */
grid_file input_from_text(const char *name, const char *text, size_t size,
                          const problem_spec *problem, read_options options);

/* Returns the next case, which is valid until the next call. At the end it closes the file and
 * returns NULL. */
const grid *input_next(grid_file *self);
