/* The worker's side of trials/protocol.h, shared by the worker, the timer and the fuzzer. */
#pragma once

#include "trials/protocol.h"

/* Answers a request for timed calls. `kernel` is NULL for READ_FLOOR. */
typedef reply timing_fn(const request *asked, const gridpath_kernel *kernel,
                        const gridpath_task *task);

/* Loads the kernel files, and serves until the parent hangs up. `time_calls` may be NULL. */
int serve(char **paths, size_t count, timing_fn *time_calls);
