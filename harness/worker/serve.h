/* The worker's side of running/protocol.h, shared by the worker, the timer and the fuzzer. */
#pragma once

#include "calls.h"
#include "running/protocol.h"

/* What the timer adds to a worker. A null kernel stands for the read floor. */
typedef struct {
    void (*receive_rotation)(const request *asked);
    reply (*time_batch)(const request *asked, const loaded_kernel *kernel);
} timer_calls;

/* Loads the kernel files, and serves until the parent hangs up. `timing_calls` may be NULL. */
int serve(char **paths, size_t count, const timer_calls *timing_calls);
