/* Runs and checks a whole program, such as a solution for an online judge. The program reads its
 * grids as text on standard input, and prints their best totals. */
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
    /* The time budget for inputs that the reference could not answer, which are run only to see
     * that the program does not crash. NULL means no limit. */
    budget *unjudged;
} program;

typedef struct {
    launch_report ending;
    char *output; /* what the program printed; the caller frees it */
    size_t output_length;
    /* Whether its output reached OUTPUT_LIMIT_MIB, and whether it may have read its input. */
    bool flooded, read_input;
    excerpt errors;
} program_run;

/* Returns a program that runs `command` through the shell. */
program shell_program(const char *command, double time_limit);

/* Runs the program with the file as its standard input, and fills in `run`. Fails the command if
 * the program cannot be started. */
void run_program(const program *self, const char *input_path, program_run *run);

/* Runs the program on the grids of one test case, `input`, and checks its output. An input too
 * large for the reference is run but not checked, and one that the reference declined is not run.
 * `text` is the input as the user wrote it, or NULL to format it from `input`. */
verdict judge_program(const program *self, oracle *judge, const task_domain *domain,
                      const trial *input, const char *text);

/* Checks a program's output for the input file `path`, using the program's checker if it has
 * one. */
void judge_printed(const program *self, const char *path, const char *output, size_t length,
                   const expected_output *right, const task_domain *domain, const trial *input,
                   verdict *outcome);

/* Writes `text`, or the grids of `input` if `text` is NULL, to a temporary file, and returns its
 * path. The next call overwrites that file. */
const char *trial_as_file(const problem_spec *problem, const trial *input, const char *text);

/* Opens a scratch file for writing. Pass a static `*path` that starts as NULL, so that every run
 * reuses one file name. */
output_file reopen_scratch(const char **path, const char *name);
