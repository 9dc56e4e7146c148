/* A whole program under test: it reads a judge file on standard input and prints the totals. */
#pragma once

#include "judging/verdict.h"
#include "launcher/report.h"
#include "support/process.h"

#define DEFAULT_PROGRAM_SECONDS 5
#define DEFAULT_PROGRAM_MIB 1024
enum { OUTPUT_LIMIT_MIB = 16 };

typedef struct {
    const char *const *argv;
    double time_limit, memory_limit_mib;
    /* NULL for our reference. Otherwise it gives the right output for the trial, which is in this
     * file, or NULL to skip it. The text is valid until the next call. */
    const char *(*right_output)(const trial *input, const char *path);
} program;

typedef struct {
    launch_report ending;
    char *output; /* the caller frees it */
    size_t output_length;
    bool flooded, read_input;
    excerpt errors;
} program_run;

/* The program that runs a command line through the shell. */
program shell_program(const char *command, double time_limit);

/* Fails the command if the program cannot be started. */
void run_program(const program *self, const char *input_path, program_run *run);

/* Runs the program on the trial, and judges it. One that is not to be asked counts as declined.
 * `text` is NULL, or the trial as the user wrote it.
 */
launch_report judge_program(const program *self, const task_domain *domain, const trial *input,
                            const char *text, verdict *outcome);

/* The same, but a time-out is run again, and stands only if it repeats. Fails the command if the
 * machine is too busy to tell. */
launch_report judge_program_fairly(const program *self, const task_domain *domain,
                                   const trial *input, const char *text, verdict *outcome);

/* Whether every case has a path, or else the program is meant to say so. */
bool is_fair_input(const task_domain *domain, const trial *input);

/* Writes `text`, or else the trial, to a scratch file, which the next call reuses. */
const char *trial_as_file(const problem_spec *problem, const trial *input, const char *text);
