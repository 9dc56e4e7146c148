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
    const char *build; /* may be NULL */

    /* For `bench`. */
    string_list programs;
    const char *problem_word; /* as it was typed */

    /* For `compare`. */
    const char *base; /* may be NULL */
    double seconds;   /* negative for a default that grows with the number of matchups */
    bool allows_missing;
} timing_request;

/* These check kernels or programs, and time the right ones side by side. Both add to `run`. */
exit_status race_kernels(const timing_request *job, results *run);
exit_status race_programs(const timing_request *job, results *run);

/* What a race of kernels leaves behind, besides its results. */
typedef struct {
    workload_list works;
    check_run screen;
    benchmark_list benchmarks;
} race;

/* As race_kernels, for kernels that the caller has loaded. */
exit_status race_loaded(const timing_request *job, const kernel_list *loaded, race *self,
                        results *run);
