/* Calling a kernel, and watching what the call leaves behind. */
#pragma once

#include "outputs.h"
#include "running/protocol.h"

typedef struct {
    const gridpath_kernel *kernel;
    const gridpath_task *task;
    bool with_path; /* its best_path is called, not its best */
    outputs *results;
} kernel_call;

/* The call alone, on outputs that poison_outputs has laid out. */
gridpath_status call_bare(const kernel_call *self);

/* The call on poisoned outputs, with any side effect noted in the answer. */
answer call_watched(const kernel_call *self);

/* Tells a leak from a cache, after a call during which memory grew: it repeats the call for as
 * long as the growth goes on. It takes at most LEAK_PROBE_CALLS calls, or a short time. */
answer probe_for_leak(const kernel_call *self);
