/* Reads the grids ("cases") of an input file for a command. It wraps reader.h: the reader's notes
 * to the user are printed, and any error ends the command. */
#pragma once

#include "reader.h"

typedef struct {
    const char *name;
    reader *reader;
    bool is_case_read; /* the reader already holds the next case */

    /* These fields are used only when the sequences x and y come from two FASTA or FASTQ files.
     * `reader` then reads x, and `y_reader` reads y. */
    const char *x_name, *y_name;
    reader *y_reader;
    grid joined; /* the pair made from the current record of each file */
} grid_file;

/* Opens a grid file, or standard input for "-". If `options.y_path` is set, the two files together
 * make one case, or one case per record if they are FASTA or FASTQ. */
grid_file input_open(const char *path, const problem_spec *problem, read_options options);

/* Reads from a string instead of a file. `text` must stay valid until the last case is read. */
grid_file input_from_text(const char *name, const char *text, size_t size,
                          const problem_spec *problem, read_options options);

/* Returns the next case, which is valid until the next call. At the end it closes the file and
 * returns NULL. */
const grid *input_next(grid_file *self);
