/* Times whole programs with hyperfine. */
#pragma once

#include "harness/programs/program.h"
#include "results.h"

/* The input that every program is timed on, and its expected output. */
typedef struct {
    task_domain domain;
    const trial *cases;
    const char *path; /* a file that holds `cases` in the judge's input format */
    double time_limit;
    expected_output right;
} program_workload;

typedef struct {
    const char *command;
    const program_workload *work;
    double seconds; /* the duration of an earlier, separate run that checked the program's answer */
    bool failed;    /* whether it failed while being timed */
    sample_set times;
} timed_program;

/* Times the programs in interleaved rounds, and checks the output of every run. */
void time_programs(timed_program *programs, size_t count, uint64_t seed);
