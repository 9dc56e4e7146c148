/* A search for faults in kernels: who is still in the running, and what follows a failure. */
#pragma once

#include "running/subject.h"

typedef struct {
    call_counts calls;
    fault seen;        /* as it first showed; unless this is NO_FAULT, it is tried no further */
    const char *named; /* as it was reported */
} tally;

typedef struct {
    const question *asked;
    const char *out; /* the folder for findings; NULL to keep failures quiet and unshrunk */
    kernel_list kernels;
    tally *tallies; /* one for each kernel */
    size_t grids;
    shape largest;
    size_t findings;
} check_run;

check_run begin_check_run(const question *asked, kernel_list kernels, const char *out);
void count_grid(check_run *self, shape size);

static inline bool has_failed(const check_run *self, size_t which) {
    return is_fault(self->tallies[which].seen);
}

/* Whether the kernel is still to be tried. */
static inline bool is_in_running(const check_run *self, size_t which) {
    return self->tallies[which].seen == NO_FAULT;
}

/* Tries ever longer ends of `history` in new processes, since the calls before the last may
 * matter. On a failure, shrinks, reports and saves it. True if the failure is thereby explained. */
bool reproduce(check_run *self, size_t which, host_kind host, const trial *history);

/* For a failure that `reproduce` could not repeat. It is reported, with its rate if many more runs
 * show it again. A time-out is not: anything on the machine can cause one. */
void report_unrepeatable(check_run *self, size_t which, call *last, const verdict *outcome);

/* Reports a saved finding that has failed again. */
void report_replayed(check_run *self, size_t which, const task_domain *domain, const trial *input,
                     verdict outcome);

/* Fails the command if a kernel timed out on a machine that was too busy to tell why. */
void require_quiet_machine(const check_run *self);

/* Prints each kernel's verdict. With `all_must_run`, one that met no grid has not passed. */
exit_status conclude_check_run(const check_run *self, bool all_must_run,
                               const string_list *skipped);
