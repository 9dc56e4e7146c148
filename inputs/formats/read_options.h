/* The command-line options that say how to read a file. Anything unset is detected from the
 * file. */
#pragma once

#include "inputs/domains/domain.h"

typedef enum { FORMAT_DETECT, FORMAT_JUDGE, FORMAT_MATRIX } file_format;
typedef enum { UNSAID, SAID_YES, SAID_NO } yes_or_no;
typedef enum { TIME_UNSAID, TIME_DOWN_ROWS, TIME_ACROSS_COLUMNS } time_direction;

/* A zeroed struct means that no option was given. */
typedef struct {
    file_format format;
    yes_or_no labels;    /* whether the first column holds row labels */
    yes_or_no header;    /* whether the first line holds the columns' names */
    const char *columns; /* the argument of --columns, which selects the columns to read */
    char decimal_mark;   /* '.' or ',' */
    bool has_type;
    gridpath_cell_type type;
    pair_choice pairs; /* if set, the input is a pair of series */
    /* The file that holds series y, or NULL. If set, the main file holds only series x. */
    const char *y_path;
    time_direction time;
    /* Whether x and y are sequences of symbols, whose files may be FASTA or FASTQ. */
    bool of_sequences;
    /* The letters allowed in a FASTA or FASTQ file, or NULL for any. */
    const char *alphabet;
    /* Whether the file is a failing input that gridpath saved. If it holds two series, the product
     * of their lengths may then exceed the usual limit on cells. */
    bool is_finding;
} read_options;

static inline bool reads_one_series(const read_options *options) {
    return options->y_path != NULL;
}
