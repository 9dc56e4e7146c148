/* gridpath_dtw_matrix is no entry of the kernel table, so the fuzzer checks it on the side. */
#pragma once

#include "harness/verdicts/verdict.h"

/* Cuts series of unlike lengths and scales out of a pair of real series, and holds their matrix to
 * the single call, bit for bit. A difference is set as a fault. */
void check_matrix(const grid *pair, uint64_t seed, verdict *outcome);
