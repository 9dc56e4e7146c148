/* What `compare` does: it pairs two sides, measures the pairs, and passes or fails them. */
#pragma once

#include "bench/request.h"
#include "comparison.h"

/* Both fill in the pairs of a comparison whose names and threshold are set. */
void compare_kernel_files(const timing_request *job, comparison *result, run_context *context);
void compare_saved_results(const timing_request *job, comparison *self, run_context *context);

/* Adds the notes that explain the outcome, and gives its last line. */
exit_status decide_gate(comparison *self, bool allows_missing, const char **conclusion);
