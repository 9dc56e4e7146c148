/* Reads the grids ("cases") of an input file for a command. It wraps reader.h, prints the reader's
 * notices about skipped titles or row labels, and ends the command on any error. */
#pragma once

#include "reader.h"

typedef struct {
    const char *name;
    reader *reader;
    bool is_case_read; /* `reader` has read a case that input_next has yet to return */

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
