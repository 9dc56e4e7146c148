/* Parses the header of a .npy file (versions 1 to 3), which gives the array's type, shape and
 * order. */
#pragma once

#include "tokenizer.h"

typedef struct {
    char kind; /* numpy's letter: 'b' (bool), 'i', 'u' or 'f' */
    size_t item_size;
    bool is_big_endian, is_fortran_order;
    size_t dimensions, cases, rows, cols;
} npy_header;

bool starts_as_npy(const tokenizer *text);

/* Reads the header, and rejects the file unless it holds a numeric array within the size limits.
 * With `takes_line`, the array must be 1-D or 2-D, and a 1-D array is read as one row. Without it,
 * the array must be 2-D or 3-D. */
npy_header read_npy_header(tokenizer *text, bool takes_line);
