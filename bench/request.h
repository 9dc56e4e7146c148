/* What the user asked `bench` or `compare` to time, and the two functions that carry out
 * `bench`. */
#pragma once

#include "harness/subjects/catalog.h"
#include "results.h"
#include "workload.h"

typedef struct {
    const question *asked;
    kernel_choice kernels;
    grid_choice grids;
    const char *out;

    /* For `bench`. */
    string_list programs;
    const char *problem_word; /* as it was typed */

    /* For `compare`. */
    const char *base, *build; /* may be NULL */
    double seconds;           /* negative for a default that grows with the number of matchups */
    bool allows_missing;
} timing_request;

/* These check kernels or programs, and time the right ones side by side. Both add to `run`. */
exit_status race_kernels(const timing_request *job, results *run);
exit_status race_programs(const timing_request *job, results *run);
