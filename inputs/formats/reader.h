/* Turns judge, matrix, pair, FASTA and .npy files into grids, one case at a time. The rules are in
 * docs/reference/files.md. */
#pragma once

#include "npy_header.h"

enum { OPENING_SIZE = 1024 };

typedef struct {
    grid current;       /* valid until the next case is read */
    bool is_judge_file; /* with every header in place; known after the first case */
    bool plain_path;    /* on by default; the fuzzer compares it with off */

    problem_spec problem;
    read_options options;
    size_t cases, cases_read;   /* `cases` is SIZE_MAX until the end of the file shows it */
    size_t stored, capacity;    /* of `current`: cells, and bytes */
    char opening[OPENING_SIZE]; /* the first bytes of a text, until its first case has been read */
    bool has_reals;
    number_token first_too_large; /* an error, unless there are reals by the end of its case */

    bool is_y;         /* it is the second file of a pair */
    bool is_list;      /* a series that was given with one dimension, as in [1, 2, 3] */
    shape given_shape; /* of a series that was given with two dimensions; or else zeros */

    bool is_fasta;    /* or FASTQ */
    char record_mark; /* that starts each of its records */

    bool is_npy;
    npy_header array;
    uint8_t *items; /* of the array, as the file has them */

    tokenizer text; /* holds the error and the notes */
} reader;

reader *reader_new(FILE *file, const problem_spec *problem, read_options options);
void reader_free(reader *self);

/* Reads the next case into `current`. Returns false after the last case, or on an error. Data after
 * the last case makes that case an error. */
bool read_case(reader *self);

/* other_forms.c: why the file was rejected, or "". If it looks like a kind of file that gridpath
 * does not read, the message says that first. */
const char *reader_error(const reader *self);

/* pair_file.c: makes the case of `x` the pair of the two series that these readers have read. If
 * they do not fit together, it sets the error of `x`. */
void join_series(reader *x, const reader *y, const problem_spec *problem);
