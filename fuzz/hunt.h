/* A search for faults in kernels: who is still in the running, and what follows a failure. */
#pragma once

#include "suspect.h"

enum { DEFAULT_KERNEL_SECONDS = 2 };

typedef struct {
    uint64_t seed;
    double time_limit;
    const char *out; /* the folder for findings; NULL to keep failures quiet and unshrunk */
} hunt_options;

typedef struct {
    size_t passed, declined;
    fault seen;  /* as it first showed */
    fault named; /* as it was reported */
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

/* Tries ever longer ends of `history` in new processes, since the calls before the last may
 * matter. On a failure, shrinks, reports and saves it, and returns true. */
bool pursue(hunt *self, size_t which, host_kind host, const trial *history);

/* Reports a failure that `pursue` could not repeat. */
void report_unrepeatable(hunt *self, size_t which, call *last, const verdict *outcome);

/* Reports a saved finding that has failed again. */
void report_replayed(hunt *self, size_t which, const trial *input, verdict outcome);

/* Prints each kernel's verdict. With `all_must_run`, one that met no grid has not passed. */
exit_status conclude_hunt(const hunt *self, bool all_must_run, const string_list *skipped);
