/* gridpath_dtw_matrix is no entry of the kernel table, so the fuzzer checks it on the side. */
#pragma once

#include "grids/grid.h"

/* Cuts series of unlike lengths and scales out of a pair of real series, and holds their matrix to
 * the single call, bit for bit. It prints the first difference, and aborts. */
void check_matrix(const grid *pair, uint64_t seed);
