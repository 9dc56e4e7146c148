/* The worker's side of protocol.h, shared by every kind of host. */
#pragma once

#include "calls.h"

/* What the timer adds to a worker. A null kernel stands for the read floor. */
typedef struct {
    void (*receive_rotation)(const request *asked);
    /* If the reply has a path to send, that is `*path` until the next batch. */
    reply (*time_batch)(const request *asked, const loaded_kernel *kernel,
                        const gridpath_position **path);
    /* Copies of the inputs of the timed call that is under way, for a kernel that takes batches.
     * The first is the one whose answer is checked. */
    trial (*timed_batch)(void);
} timer_calls;

/* It is defined only where the timer is linked in. */
extern const timer_calls timer_hooks __attribute__((weak));

/* The domain of the request that is being answered. */
const task_domain *served_domain(void);

/* The items of the call that is under way, as its kernel gets them. The caller frees them. */
trial served_batch(batch_layout *layout);

/* Loads the kernel file, and serves until the parent hangs up. With `saved_requests` there is no
 * parent: the requests are read from that file, and the answers are printed. */
noreturn void serve_file(const char *path, const char *saved_requests);

/* The same for kernels that are loaded already, on the calling thread. */
noreturn void serve_loaded(loaded_file loaded, const char *saved_requests);

/* Sends the message, if there is a parent. */
void tell_parent(const reply *message);
