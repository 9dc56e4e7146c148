/* The parent's side of a worker process. It sends grids and calls to the worker, and turns each
 * answer, crash or timeout into a verdict. */
#pragma once

#include "harness/worker/protocol.h"
#include "hosts.h"
#include "support/excerpt.h"

typedef struct {
    kernel_file *file;
    kernel_entry entry;
    task_domain domain; /* the inputs to test, from `entry` and the command line's options */
    /* The name in reports. It includes the file's name if another file has a kernel of the same
     * name. */
    const char *label;
} kernel;

/* Whether the kernel is the user's, and not a built-in kernel of some revision of gridpath. */
static inline bool is_users(const kernel *self) {
    return !self->entry.is_library;
}

typedef LIST_OF(kernel) kernel_list;
typedef LIST_OF(kernel_file *) file_list;

/* A handle on one worker process, which is started on first use and restarted after it dies. */
typedef struct {
    host_request host;
    double time_limit; /* seconds allowed per call; scaled up for very large grids */

    pid_t child;
    int channel, errors;
    excerpt messages;
    size_t placed_work; /* the size of the input last sent, which scales the time limit */
    fault_place place;  /* where the last fault happened, if `host.gives_evidence` is set */
} runner;

runner new_runner(host_kind host, kernel_file *file, double time_limit);

/* Loads the file in a short-lived worker, and appends the kernels that it declares to `kernels`. */
load_error list_kernels(kernel_file *file, kernel_list *kernels);

/* Sends the worker the grid for the following calls, converted to the kernel's cell type. */
void runner_place(runner *self, const kernel *tested, const call *next);

/* Sends the worker the grids that timed calls cycle through. `block` holds one timed_grid struct
 * (protocol.h) for each grid, followed by the grids' contents. `cells` is a cell count, used to
 * scale the time limit. */
void runner_place_rotation(runner *self, const void *block, size_t bytes, size_t grid_count,
                           size_t cells);

/* Sends one request about the grid or grids last sent, and returns true if the kernel returned.
 * Otherwise `outcome` says how it failed, or has `declined` set if the user interrupted. For an
 * untimed CALL_PATH, `path` receives the path, and must have room for path_room() positions. For
 * SCORE_PATH it is the path to score. */
bool runner_request(runner *self, const kernel *tested, request asking, reply *result,
                    gridpath_position *path, verdict *outcome);

/* Runs the kernel on one grid, and checks its total and any path against `right`. A grid too large
 * for the reference is run but not checked. A grid that the reference declined is not run. */
void runner_judge(runner *self, const kernel *tested, const call *next, const expected *right,
                  verdict *outcome);

/* runner_finish lets the worker exit by itself; runner_stop kills it. */
void runner_finish(runner *self);
void runner_stop(runner *self);
