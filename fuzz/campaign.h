#pragma once

#include "search/check_run.h"

typedef struct {
    double seconds;
    size_t jobs;
    const char *corpus; /* NULL: what is learned is thrown away */
} campaign_options;

/* Runs libFuzzer on the run's kernels, and goes on without each one that fails. Returns the text
 * to print after the verdicts, which says what lines were never reached. */
const char *run_campaign(check_run *self, const campaign_options *options);
