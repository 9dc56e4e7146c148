/* Tests a whole program against the reference, on inputs in the judge's layout. The same inputs can
 * also be saved as a test set. */
#pragma once

#include "check_run.h"
#include "inputs/formats/reader.h"

typedef struct {
    const question *asked; /* if it has no problem, each replayed finding brings its own */
    program tested;
    task_domain domain;
    double seconds;
    const char *out;
    const char *input; /* a file or folder to replay instead, or NULL */
    read_options reading;
} stress_options;

/* Options that test the program `argv` under the question's limits. The caller sets `seconds`,
 * `out`, `input` and `reading`. */
stress_options stress_options_for(const question *asked, const char *const *argv);

exit_status stress(const stress_options *options);

/* Shrinks, reports and saves an input on which the program has failed. `remark` may be NULL. */
void report_program_failure(const stress_options *options, const trial *input, verdict outcome,
                            const char *remark);

/* Writes the fixed inputs and the first random ones, with their answers, as numbered .in and .out
 * files. It replaces no file that differs. */
void save_test_set(const stress_options *options, const char *folder);
