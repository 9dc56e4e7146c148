/* Whole programs, timed by hyperfine. */
#pragma once

#include "results.h"
#include "running/program.h"

typedef struct {
    const char *command;
    double seconds; /* what one run took when its answer was checked */
    bool failed;    /* while it was timed */
    sample_set times;
} timed_program;

/* What every program is timed on. */
typedef struct {
    task_domain domain;
    const trial *cases;
    const char *path; /* of those cases, as a judge file */
    double time_limit;
    expected_output right;
} program_workload;

/* Adds samples to each, in interleaved rounds, and checks the output of every run. */
void time_programs(timed_program *programs, size_t count, const program_workload *work,
                   uint64_t seed);
