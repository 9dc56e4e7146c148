/* Which lines of the user's files the fuzzer never reached. */
#pragma once

#include "search/check_run.h"

/* Adds them to the verdict file, and returns the text to print after the verdicts. A file whose
 * kernels have all failed is left out. `is_partial` says that some grids ran outside libFuzzer. */
const char *report_unreached_lines(const check_run *run, bool is_partial);
