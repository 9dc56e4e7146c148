/* A whole program under test: it reads a judge file on standard input and prints the totals. */
#pragma once

#include "harness/binding/question.h"
#include "harness/verdicts/verdict.h"
#include "launch_report.h"
#include "support/files.h"
#include "support/process.h"

enum { OUTPUT_LIMIT_MIB = 16 };

typedef struct {
    const char *const *argv;
    double time_limit, memory_limit_mib;
    const char *checker; /* NULL, or a shell command that judges its output */
    budget *unjudged;    /* NULL, or the time that it may take on inputs with no right answer */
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

/* Runs the program on the trial, and judges it. An input past the oracle's reach is run unjudged,
 * and one that it declined is not run. `text` is NULL, or the trial as the user wrote it. */
verdict judge_program(const program *self, oracle *judge, const task_domain *domain,
                      const trial *input, const char *text);

/* Judges one output for the input in the file `path`, by the program's checker if it has one. */
void judge_printed(const program *self, const char *path, const char *output, size_t length,
                   const expected_output *right, const task_domain *domain, const trial *input,
                   verdict *outcome);

/* Writes `text`, or else the trial, to a scratch file, which the next call reuses. */
const char *trial_as_file(const problem_spec *problem, const trial *input, const char *text);

/* Opens one of the scratch files that every run reuses. `*path` starts as NULL. */
output_file reopen_scratch(const char **path, const char *name);
