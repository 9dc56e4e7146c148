/* What the user asked `bench` or `compare` to time. */
#pragma once

#include "results.h"
#include "running/catalog.h"
#include "workload.h"

typedef struct {
    const question *asked;
    kernel_choice kernels;
    grid_choice grids;
    const char *out, *command_line;

    /* For `bench`. */
    string_list programs;
    const char *problem_word; /* as it was typed */

    /* For `compare`. */
    const char *base, *build; /* may be NULL */
    double seconds;           /* negative: as many as the count of kernels calls for */
    bool allows_missing;
} timing_request;

/* What `bench` does: it checks kernels or programs, and times the right ones side by side. Both
 * calls add to the results and the notes. */
exit_status race_kernels(const timing_request *job, results *run, string_list *notes);
exit_status race_programs(const timing_request *job, results *run, string_list *notes);
