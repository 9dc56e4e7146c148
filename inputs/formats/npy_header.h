/* The header of a .npy file, versions 1 to 3, which says how the array's items lie after it. */
#pragma once

#include "tokenizer.h"

typedef struct {
    char kind; /* numpy's letter: 'b' (bool), 'i', 'u' or 'f' */
    size_t item_size;
    bool is_big_endian, is_fortran_order;
    size_t dimensions, cases, rows, cols;
} npy_header;

bool starts_as_npy(const tokenizer *text);

/* Rejects any array that is not one grid or several, of numbers, within the limits. With
 * `takes_line`, an array of one dimension is a grid of one row. */
npy_header read_npy_header(tokenizer *text, bool takes_line);
