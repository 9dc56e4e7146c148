/* A separate fuzz check for gridpath_dtw_matrix, which is not in the table of kernels. */
#pragma once

#include "harness/verdicts/verdict.h"

/* Cuts series of various lengths and scales out of `pair`, and checks that gridpath_dtw_matrix
 * matches gridpath_solve on them bit for bit. A difference is recorded as a fault in `outcome`. */
void check_matrix(const grid *pair, uint64_t seed, verdict *outcome);
