/* gridpath-launcher SECONDS MIB COMMAND [ARG]...
 *
 * Runs a command within those limits of time and memory, ends every process that it left behind,
 * and sends a launch_report on CHANNEL_FD. The launcher is a separate, small program because a
 * child's peak memory starts from its parent's, and `gridpath` can be large. */
#pragma once

#include "support/stopwatch.h"

typedef struct {
    int start_error; /* an errno, if the command never ran */
    int status;
    limit_state time;
    bool out_of_memory;
    double seconds;     /* wall-clock time */
    double own_seconds; /* wall-clock time, minus time spent waiting for a CPU */
    double peak_mib;
} launch_report;
