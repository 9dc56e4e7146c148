/* Reads an input file, one case (a grid, or a pair of series) at a time. The file may be in an
 * online judge's format, or be a bare matrix, a pair of series, FASTA or .npy. The rules are in
 * docs/reference/files.md. */
#pragma once

#include "npy_header.h"

enum { OPENING_SIZE = 1024 };

typedef struct {
    grid current; /* the case just read, which is valid until the next is read */
    /* Whether the file is in the input format that the problem's online judge sets, including any
     * lines of sizes and counts. This is known once the first case has been read. */
    bool is_judge_file;
    /* Whether to parse numbers of 0..255 with SIMD. On by default; the fuzzer compares the results
     * with it on and off. */
    bool plain_path;

    problem_spec problem;
    read_options options;
    /* The number of cases in the file (SIZE_MAX while unknown), and the number read so far. */
    size_t cases, cases_read;
    /* The number of cells stored in `current` so far, and the size of its buffer in bytes. */
    size_t stored, capacity;
    /* The first bytes of a text file, kept for error messages until the first case has been
     * read. */
    char opening[OPENING_SIZE];
    bool has_reals;
    /* The first integer read that does not fit 32 bits; its `line` is 0 if there is none. Such an
     * integer is reported as an error once the whole case is read, unless the input also has
     * fractions or the options set a cell type. */
    number_token first_too_large;

    bool is_y;    /* this file holds y, the second series of a pair */
    bool is_list; /* the series was one-dimensional, as in [1, 2, 3] */
    /* A series' shape in the file, before any transposing, or zeros if it is one-dimensional. */
    shape given_shape;

    bool is_fasta;    /* the file is FASTA or FASTQ */
    char record_mark; /* the first character of each record: '>' or '@' */

    bool is_npy;
    npy_header array;
    uint8_t *items; /* the array's raw bytes, as read from the file */

    /* Splits the file into tokens. It also holds the messages for the user: why the file was
     * rejected, and which titles or row labels were skipped. */
    tokenizer text;
} reader;

reader *reader_new(FILE *file, const problem_spec *problem, read_options options);
void reader_free(reader *self);

/* Reads the next case into `current`. Returns false after the last case, or on an error. If the
 * file has extra data after its last case, the call that reads that case fails. */
bool read_case(reader *self);

/* other_forms.c: returns why the file was rejected, or "". If the file looks like an unsupported
 * format, the message names that format first. */
const char *reader_error(const reader *self);

/* pair_file.c: joins the series read by `x` and `y` into one pair, stored in `x->current`. If the
 * two do not match, sets the error of `x`. */
void join_series(reader *x, const reader *y, const problem_spec *problem);
