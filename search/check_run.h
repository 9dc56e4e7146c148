/* The state of a search for faults in kernels: which kernels are still being tried, and how a
 * failure is reproduced and reported. */
#pragma once

#include "harness/subjects/subject.h"
#include "harness/verdicts/coverage.h"

typedef struct {
    coverage met;
    fault seen;        /* the first fault; a kernel that has one is tried no further */
    const char *named; /* the fault's name in the report */
    const char *saved; /* NULL, or the .in file of its finding */
    bool is_announced; /* its finding has been printed */
    string_list fixed; /* the saved findings that it now passes */
} tally;

typedef struct {
    const question *asked;
    const char *out; /* the folder for findings; NULL to keep failures quiet and unshrunk */
    kernel_list kernels;
    tally *tallies; /* one for each kernel */
    size_t grids;
    shape largest;
    size_t findings;
    bool were_named;           /* by --kernel, so none may be skipped */
    const char *untaken_input; /* NULL, or says which given grid no kernel takes */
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

/* Replays longer and longer suffixes of `history`, each in a new process, since the failure may
 * depend on earlier calls. If one fails, it is shrunk, reported and saved. Returns true if the
 * failure was reproduced, or was traced to forking Python. */
bool reproduce(check_run *self, size_t which, host_kind host, const trial *history);

/* Reports a failure that `reproduce` could not repeat, after running the last call many more times
 * to measure its rate. A time-out is reported only if one of those runs repeats it. */
void report_unrepeatable(check_run *self, size_t which, call *last, const verdict *outcome);

/* Follows up a failure on the last of these calls: `reproduce`, or else `report_unrepeatable`. */
void follow_up(check_run *self, size_t which, const trial *history, const verdict *outcome);

/* Counts the input toward the kernel's pass, unless it failed. */
void tally_outcome(check_run *self, size_t which, const task_domain *domain, const trial *input,
                   const verdict *outcome);

/* Reports a saved finding that has failed again. `path` is its .in file. */
void report_replayed(check_run *self, size_t which, const subject *failed, const trial *input,
                     verdict outcome, const char *path);

/* Fails the command if a kernel could be given no verdict, as on a machine that is too busy. */
void require_quiet_machine(const check_run *self);

/* conclusion.c. Prints each kernel's verdict, and what a pass covered. If the inputs were ours
 * rather than the user's, each kernel must have met enough of them. `skipped` names the kernels
 * that this CPU cannot run. */
exit_status conclude_check_run(const check_run *self, bool inputs_were_ours,
                               const string_list *skipped);
