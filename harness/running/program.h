/* A whole program under test: it reads a judge file on standard input and prints the totals. */
#pragma once

#include "judging/verdict.h"
#include "launcher/report.h"
#include "support/process.h"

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
    excerpt errors;
} program_run;

/* Fails the command if the program cannot be started. */
void run_program(const program *self, const char *input_path, program_run *run);

/* Runs the program on the trial, and judges it. `text` is NULL, or the trial as the user wrote it.
 */
launch_report judge_program(const program *self, const domain *tasks, const trial *input,
                            const char *text, verdict *outcome);

/* The same, but a time-out is run again, and stands only if it repeats. Fails the command if the
 * machine is too busy to tell. */
launch_report judge_program_fairly(const program *self, const domain *tasks, const trial *input,
                                   const char *text, verdict *outcome);

/* Writes `text`, or else the trial, to a scratch file, which the next call reuses. */
const char *trial_as_file(gridpath_problem problem, const trial *input, const char *text);

/* The first case for which the output does not give the right total, with FAULT_WA and a reason. */
void judge_output(const char *output, size_t output_length, const domain *tasks, const trial *input,
                  verdict *outcome);
