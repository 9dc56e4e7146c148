/* Implements `gridpath call`: runs a kernel in its own process, optionally under a tool such as gdb
 * or perf, without checking its answers. */
#pragma once

#include "runner.h"

typedef struct {
    const kernel *tested;
    trial input;
    bool for_total, for_path; /* whether to ask for each grid's total, and then for its path */
    double seconds;           /* how long to keep repeating the last call */
    bool sanitized;
} lone_calls;

/* Makes the calls in a new process. `tool` is a NULL-terminated command to run that process under,
 * and may be empty. Returns the exit status of the tool, or of the process if there is no tool. */
int call_in_foreground(const lone_calls *calls, const char *const *tool);
