/* What the user has said about a file. Whatever is left unsaid must be clear from the file. */
#pragma once

#include "inputs/domains/domain.h"

typedef enum { FORMAT_DETECT, FORMAT_JUDGE, FORMAT_MATRIX } file_format;
typedef enum { UNSAID, SAID_YES, SAID_NO } yes_or_no;
typedef enum { TIME_UNSAID, TIME_DOWN_ROWS, TIME_ACROSS_COLUMNS } time_direction;

/* With all fields zero, nothing has been said. */
typedef struct {
    file_format format;
    yes_or_no labels;    /* whether the first column holds row labels */
    yes_or_no header;    /* whether the first line holds the columns' names */
    const char *columns; /* the list after --columns */
    char decimal_mark;   /* '.' or ',' */
    bool has_type;
    gridpath_cell_type type;
    pair_choice pairs;  /* if set, the file is a pair's */
    const char *y_path; /* if set too, the file has only the series x, and this one has y */
    time_direction time;
    bool of_sequences;    /* so the two files of a pair may be FASTA or FASTQ */
    const char *alphabet; /* NULL, or the letters that such files may have */
    bool is_finding;      /* so a pair may have more cells than a user's file may */
} read_options;

static inline bool reads_one_series(const read_options *options) {
    return options->y_path != NULL;
}
