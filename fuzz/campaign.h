#pragma once

#include "search/check_run.h"

typedef struct {
    double seconds;
    size_t jobs;
    const char *corpus; /* the folder for libFuzzer's corpus, or NULL to discard the corpus */
} campaign_options;

/* Fuzzes the run's kernels with libFuzzer. When a kernel fails, fuzzing continues with the others.
 * Returns a report of the source lines that were never reached, to print after the verdicts. */
const char *run_campaign(check_run *self, const campaign_options *options);
