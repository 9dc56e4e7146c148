/* A whole program against the reference, on inputs in the judge's layout. */
#pragma once

#include "check_run.h"
#include "formats/reader.h"

typedef struct {
    program tested;
    task_domain domain;
    uint64_t seed;
    double seconds;
    bool has_problem; /* if not, each replayed finding brings its own */
    const char *out;
    const char *input; /* a file or folder to replay instead, or NULL */
    read_options reading;
} stress_options;

exit_status stress(const stress_options *options);

/* Shrinks, reports and saves an input on which the program has failed. `remark` may be NULL. */
void report_program_failure(const stress_options *options, const trial *input, verdict outcome,
                            const char *remark);
