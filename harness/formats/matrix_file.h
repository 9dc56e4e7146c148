/* Text with no header of sizes: a line for each row, or brackets. */
#pragma once

#include "reader.h"

/* Reads the whole file, starting with any numbers that were read ahead. */
void read_matrix_file(reader *self);
