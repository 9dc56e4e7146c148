/* Calls a kernel in one process of its own, under a tool of the user's, and judges nothing. */
#pragma once

#include "runner.h"

typedef struct {
    const kernel *tested;
    trial input;
    bool for_total, for_path; /* the calls that each grid gets, in this order */
    double seconds;           /* for repeating the last call */
    bool sanitized;
} lone_calls;

/* `tool` ends with NULL, and may be empty. Returns the exit status of the tool, or else of the
 * kernel's process. */
int call_in_foreground(const lone_calls *calls, const char *const *tool);
