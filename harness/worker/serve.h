/* The worker's side of trials/protocol.h, shared by the worker, the timer and the fuzzer. */
#pragma once

#include "calls.h"
#include "trials/protocol.h"

/* Answers a request for timed calls. The call's kernel is NULL for READ_FLOOR. */
typedef reply timing_fn(const kernel_call *wanted, size_t iterations);

/* Loads the kernel files, and serves until the parent hangs up. `time_calls` may be NULL. */
int serve(char **paths, size_t count, timing_fn *time_calls);
