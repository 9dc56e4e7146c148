/* The worker's side of protocol.h, shared by every kind of host. */
#pragma once

#include "calls.h"

/* The hooks that gridpath-timer adds to a worker. A NULL kernel means the read floor, a baseline
 * that only reads the input once. */
typedef struct {
    void (*receive_rotation)(const request *asked);
    /* Runs and times a batch of calls. Any path to send back is in `*path` until the next batch. */
    reply (*time_batch)(const request *asked, const loaded_kernel *kernel,
                        const gridpath_position **path);
    /* For a batched kernel, returns copies of the inputs of the current timed call. Only the first
     * one's answer is checked. */
    trial (*timed_batch)(void);
} timer_calls;

/* Defined only if the timer is linked in; otherwise its address is NULL. */
extern const timer_calls timer_hooks __attribute__((weak));

/* The domain of the request that is being answered. */
const task_domain *served_domain(void);

/* Returns the batch items for the current call, and sets `*layout`. The caller frees the items. */
trial served_batch(batch_layout *layout);

/* Loads the kernel file, and serves until the parent hangs up. With `saved_requests` there is no
 * parent: the requests are read from that file, and the answers are printed. */
noreturn void serve_file(const char *path, const char *saved_requests);

/* Like serve_file, for kernels that are already loaded. They run on the calling thread. */
noreturn void serve_loaded(loaded_file loaded, const char *saved_requests);

/* Sends the message, if there is a parent. */
void tell_parent(const reply *message);
