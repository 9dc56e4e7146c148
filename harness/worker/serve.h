/* The worker's side of protocol.h, shared by every kind of host. */
#pragma once

#include "calls.h"

/* What the timer adds to a worker. A null kernel stands for the read floor. */
typedef struct {
    void (*receive_rotation)(const request *asked);
    reply (*time_batch)(const request *asked, const loaded_kernel *kernel);
} timer_calls;

/* It is defined only where the timer is linked in. */
extern const timer_calls timer_hooks __attribute__((weak));

/* The domain of the request that is being answered. */
const task_domain *served_domain(void);

/* Loads the kernel file, and serves until the parent hangs up. With `saved_requests` there is no
 * parent: the requests are read from that file, and the answers are printed. */
noreturn void serve_file(const char *path, const char *saved_requests);

/* The same for kernels that are loaded already, on the calling thread. */
noreturn void serve_loaded(loaded_file loaded, const char *saved_requests);

/* Sends the message, if there is a parent. */
void tell_parent(const reply *message);
