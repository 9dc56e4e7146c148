/* The worker's main loop: it receives the requests of protocol.h, calls kernels, and replies. Every
 * process that runs kernels for the parent uses it. */
#pragma once

#include "calls.h"

/* The functions that gridpath-timer, a worker that can also time calls, adds to this loop. */
typedef struct {
    /* Receives the set of grids that timed calls cycle through. */
    void (*receive_rotation)(const request *asked);
    /* Runs and times a batch of calls. If `kernel` is NULL, it times a baseline that only reads the
     * input. Any path to send back is in `*path` until the next batch. */
    reply (*time_batch)(const request *asked, const loaded_kernel *kernel,
                        const gridpath_position **path);
    /* For a kernel that takes several grids in one call, returns copies of the current timed call's
     * grids. Only the first grid's answer is checked. */
    trial (*timed_batch)(void);
} timer_calls;

/* Defined only if the timer is linked in; otherwise its address is NULL. */
extern const timer_calls timer_hooks __attribute__((weak));

/* Returns the domain (the problem and its accepted inputs) of the request being answered. */
const task_domain *served_domain(void);

/* For a kernel that takes several grids in one call, returns the current call's grids. Sets
 * `*layout` to how they are ordered and padded. The caller frees the grids. */
trial served_batch(batch_layout *layout);

/* Loads the kernel file, and serves until the parent hangs up. With `saved_requests` there is no
 * parent: the requests are read from that file, and the answers are printed. */
noreturn void serve_file(const char *path, const char *saved_requests);

/* Like serve_file, for kernels that are already loaded. They run on the calling thread. */
noreturn void serve_loaded(loaded_file loaded, const char *saved_requests);

/* Sends the message to the parent. Does nothing if the requests come from a file. */
void tell_parent(const reply *message);
