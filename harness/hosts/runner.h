/* The parent's side of a worker process: whatever a kernel does there comes back as a verdict. */
#pragma once

#include "harness/worker/protocol.h"
#include "hosts.h"
#include "support/excerpt.h"

typedef struct {
    kernel_file *file;
    kernel_entry entry;
    task_domain domain; /* set when it is bound to a question */
    const char *label;  /* its name, qualified by its file if another file has that name too */
} kernel;

/* False for one of gridpath's own kernels, of this or another revision. */
static inline bool is_users(const kernel *self) {
    return !self->entry.is_library;
}

typedef LIST_OF(kernel) kernel_list;
typedef LIST_OF(kernel_file *) file_list;

/* A handle on one worker. Its process starts on first use, and again after a kernel has ended
 * it. */
typedef struct {
    host_request host;
    double time_limit; /* seconds per call; longer for very large grids */

    pid_t child;
    int channel, errors;
    excerpt messages;
    size_t placed_work;
    fault_place place; /* of the last fault, if the host gives evidence */
} runner;

runner new_runner(host_kind host, kernel_file *file, double time_limit);

/* Adds the file's entries to the list. */
load_error list_kernels(kernel_file *file, kernel_list *kernels);

/* Hands over the grid for the calls that follow, as cells of this kernel's type. */
void runner_place(runner *self, const kernel *tested, const call *next);

/* The same for timed calls: the block is laid out as protocol.h says. */
void runner_place_rotation(runner *self, const void *block, size_t bytes, size_t grid_count,
                           size_t cells);

/* Sends one request about the grid or rotation that was placed. Returns true if the kernel
 * returned; otherwise `outcome` has a fault, or is marked declined after an interrupt. For an
 * untimed CALL_PATH, `path` needs room for path_room() positions. For SCORE_PATH it is the path. */
bool runner_request(runner *self, const kernel *tested, request asking, reply *result,
                    gridpath_position *path, verdict *outcome);

/* Places the grid, and judges the kernel's total, and its path if it has one. A grid past the
 * oracle's reach is run unjudged, and one that it declined is not run. */
void runner_judge(runner *self, const kernel *tested, const call *next, const expected *right,
                  verdict *outcome);

/* `finish` lets the process exit by itself; `stop` kills it. */
void runner_finish(runner *self);
void runner_stop(runner *self);
