/* Tests a whole program against the reference, on inputs in the online judge's text format. The
 * same inputs can also be saved as a test set. */
#pragma once

#include "check_run.h"
#include "inputs/formats/reader.h"

typedef struct {
    /* The problem, limits and reference from the command line. If they name no problem, each saved
     * failure is replayed with the problem that was saved with it. */
    const question *asked;
    program tested;
    task_domain domain;
    double seconds;
    const char *out;
    const char *input; /* a file or folder to run in place of generated inputs, or NULL */
    read_options reading;
} stress_options;

/* Returns options that test the program `argv` under the limits in `asked`. The caller sets
 * `seconds`, `out`, `input` and `reading`. */
stress_options stress_options_for(const question *asked, const char *const *argv);

exit_status stress(const stress_options *options);

/* Shrinks, reports and saves an input on which the program has failed. `remark` may be NULL. */
void report_program_failure(const stress_options *options, const trial *input, verdict outcome,
                            const char *remark);

/* Writes the inputs that `stress` always tries, and its first random ones, with their answers, as
 * numbered .in and .out files. Exits with an error rather than overwrite a file that has other
 * contents. */
void save_test_set(const stress_options *options, const char *folder);
