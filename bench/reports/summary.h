/* From samples and verdicts to the reports that the user asked for. */
#pragma once

#include "bench/gate/comparison.h"
#include "page.h"

void report_results(const results *run, const string_list *notes, const report_paths *paths);
void report_comparison(const comparison *self, const char *conclusion, const run_context *context,
                       const report_paths *paths);
