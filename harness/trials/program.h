/* A whole program under test: it reads a judge file on standard input and prints the totals. */
#pragma once

#include "launcher.h"
#include "support/process.h"
#include "verdict.h"

enum { DEFAULT_PROGRAM_SECONDS = 5, DEFAULT_PROGRAM_MIB = 1024, OUTPUT_LIMIT_MIB = 16 };

typedef struct {
    const char *const *argv;
    double time_limit, memory_limit_mib;
} program;

typedef struct {
    launch_report ending;
    char *output; /* the caller frees it */
    size_t output_length;
    bool flooded, read_input;
    tail errors;
} program_run;

/* Fails the command if the program cannot be started. */
void run_program(const program *self, const char *input_path, program_run *run);

/* Runs the program on the trial, and judges it. */
launch_report judge_program(const program *self, const domain *tasks, const trial *input,
                            verdict *outcome);

/* Writes the trial to a scratch file, which the next call reuses. */
const char *trial_as_file(gridpath_problem problem, const trial *input);
