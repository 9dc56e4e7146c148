/* Whole programs, timed by hyperfine. */
#pragma once

#include "harness/programs/program.h"
#include "results.h"

/* What every program is timed on. */
typedef struct {
    task_domain domain;
    const trial *cases;
    const char *path; /* of those cases, as a judge file */
    double time_limit;
    expected_output right;
} program_workload;

typedef struct {
    const char *command;
    const program_workload *work;
    double seconds; /* what one run took when its answer was checked */
    bool failed;    /* while it was timed */
    sample_set times;
} timed_program;

/* Adds samples to each, in interleaved rounds, and checks the output of every run. */
void time_programs(timed_program *programs, size_t count, uint64_t seed);
