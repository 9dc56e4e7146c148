/* A search for faults in kernels: who is still in the running, and what follows a failure. */
#pragma once

#include "subject.h"

enum { DEFAULT_KERNEL_SECONDS = 2 };

typedef struct {
    uint64_t seed;
    double time_limit;
    const char *out; /* the folder for findings; NULL to keep failures quiet and unshrunk */
} hunt_options;

typedef struct {
    size_t passed, declined;
    size_t paths_checked;
    bool too_busy;     /* it timed out on a busy machine, and was tried no further */
    fault seen;        /* as it first showed */
    const char *named; /* as it was reported */
} tally;

typedef struct {
    hunt_options options;
    kernel_list kernels;
    tally *tallies; /* one for each kernel */
    size_t grids;
    shape largest;
    size_t findings;
} hunt;

hunt begin_hunt(kernel_list kernels, hunt_options options);
void count_grid(hunt *self, shape size);

static inline bool has_failed(const hunt *self, size_t which) {
    return self->tallies[which].seen != NO_FAULT;
}

/* Whether the kernel is still to be tried. */
static inline bool is_in_running(const hunt *self, size_t which) {
    return !has_failed(self, which) && !self->tallies[which].too_busy;
}

/* Tries ever longer ends of `history` in new processes, since the calls before the last may
 * matter. On a failure, shrinks, reports and saves it, and returns true. */
bool pursue(hunt *self, size_t which, host_kind host, const trial *history);

/* For a failure that `pursue` could not repeat. It is reported, with its rate if many more runs
 * show it again. A time-out is not: anything on the machine can cause one. */
void report_unrepeatable(hunt *self, size_t which, call *last, const verdict *outcome);

/* Reports a saved finding that has failed again. */
void report_replayed(hunt *self, size_t which, const trial *input, verdict outcome);

/* Fails the command if a kernel timed out on a machine that was too busy to tell why. */
void require_quiet_machine(const hunt *self);

/* Prints each kernel's verdict. With `all_must_run`, one that met no grid has not passed. */
exit_status conclude_hunt(const hunt *self, bool all_must_run, const string_list *skipped);
