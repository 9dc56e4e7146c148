/* Reports which lines of the user's files the fuzzer never reached. */
#pragma once

#include "search/check_run.h"

/* Records the unreached lines in the --json file, and returns a report to print after the verdicts.
 * Files whose kernels all failed are left out. `is_partial` means that some grids were tested
 * outside libFuzzer, so the lines that they reached were not counted. */
const char *report_unreached_lines(const check_run *run, bool is_partial);
