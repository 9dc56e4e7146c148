/* What the user asked `bench` or `compare` to time. */
#pragma once

#include "running/catalog.h"
#include "workload.h"

typedef struct {
    kernel_choice kernels;
    grid_choice grids;
    check_options checking;
    const char *command_line;

    /* For `bench`. */
    string_list programs;
    double program_time_limit;
    const char *program_reference; /* NULL, or a shell command */
    const char *problem_word;      /* as it was typed */

    /* For `compare`. */
    const char *base, *build; /* may be NULL */
    double seconds;           /* negative: as many as the count of kernels calls for */
    bool allows_missing;
} timing_request;
