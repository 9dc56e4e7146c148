/* What the user asked `bench` or `compare` to time, and the functions that carry out
 * `bench`. */
#pragma once

#include "harness/subjects/catalog.h"
#include "timers.h"

typedef struct {
    const question *asked;
    kernel_choice kernels;
    grid_choice grids;
    const char *out;
    const char *build; /* the shell command given to --build, or NULL */

    /* For `bench`. */
    string_list programs;
    const char *problem_word; /* the PROBLEM argument as the user typed it */

    /* For `compare`. */
    const char *base; /* the git revision given to --base, or NULL */
    double seconds;   /* the time budget, or negative for a default */
    bool allows_missing;
} timing_request;

/* These check the kernels or programs, time the correct ones side by side, and add the samples and
 * notes to `run`. */
exit_status race_kernels(const timing_request *job, results *run);
exit_status race_programs(const timing_request *job, results *run);

/* The state of one run of `bench`: the sets of grids to time, the results of the correctness check,
 * and the timing samples. */
typedef struct {
    workload_list works;
    check_run screen;
    benchmark_list benchmarks;
} race;

/* Like race_kernels, for kernels that the caller has already loaded. */
exit_status race_loaded(const timing_request *job, const kernel_list *loaded, race *self,
                        results *run);
