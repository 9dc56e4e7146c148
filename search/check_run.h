/* The state of a search for faults in kernels: which kernels are still being tried, and how a
 * failure is reproduced and reported. A finding is a failing input that has been shrunk and saved.
 * `which` is always a kernel's index in `kernels`. */
#pragma once

#include "harness/subjects/subject.h"
#include "harness/verdicts/coverage.h"

typedef struct {
    coverage met;      /* the sizes and values on which the kernel was tested */
    fault seen;        /* the first fault; testing of the kernel stops there */
    const char *named; /* the fault's name in the report */
    const char *saved; /* the path of the saved finding's .in file, or NULL */
    bool is_announced; /* whether the finding has been printed */
    string_list fixed; /* the paths of saved findings that the kernel now passes */
} tally;

typedef struct {
    const question *asked;
    /* The folder in which to save findings, or NULL to neither shrink nor report failures. */
    const char *out;
    kernel_list kernels;
    tally *tallies; /* one for each kernel */
    size_t grids;
    shape largest;
    size_t findings;
    /* Whether the user chose the kernels with --kernel. If so, skipping one is an error. */
    bool were_named;
    /* Set if no kernel accepts one of the grids in the user's input file: advice on what to change,
     * for the final report. Otherwise NULL. */
    const char *untaken_input;
} check_run;

check_run begin_check_run(const question *asked, kernel_list kernels, const char *out);
void count_grid(check_run *self, shape size);

static inline bool has_failed(const check_run *self, size_t which) {
    return is_fault(self->tallies[which].seen);
}

/* Returns whether the kernel has had no fault so far, and so should get more test cases. */
static inline bool is_in_running(const check_run *self, size_t which) {
    return self->tallies[which].seen == NO_FAULT;
}

/* Tries to repeat a failure in a new process, and then shrinks, reports and saves it. `history`
 * lists the calls so far, ending with the one that failed. The failure may depend on earlier calls,
 * so this replays ever longer tails of `history` until one fails. Returns true if the failure
 * recurred. A failure caused by a Python kernel's runtime also returns true, but is not
 * reported. */
bool reproduce(check_run *self, size_t which, host_kind host, const trial *history);

/* Reports a failure that `reproduce` could not repeat, after running the last call many more times
 * to measure how often it fails. A timeout is reported only if it happens again. */
void report_unrepeatable(check_run *self, size_t which, call *last, const verdict *outcome);

/* Handles a failure on the last call of `history`: calls `reproduce`, and then
 * `report_unrepeatable` if the failure did not recur. */
void follow_up(check_run *self, size_t which, const trial *history, const verdict *outcome);

/* Counts the input in the kernel's record of what was tested, unless the kernel failed on it. */
void tally_outcome(check_run *self, size_t which, const task_domain *domain, const trial *input,
                   const verdict *outcome);

/* Reports a saved finding that has failed again. `path` is its .in file. */
void report_replayed(check_run *self, size_t which, const subject *failed, const trial *input,
                     verdict outcome, const char *path);

/* Exits with an error if a kernel could not be judged, as when the machine is too busy. */
void require_quiet_machine(const check_run *self);

/* Prints each kernel's verdict and what was tested, and returns the exit status (conclusion.c).
 * `inputs_were_ours` says that gridpath generated the inputs; a kernel then passes only if enough
 * of its answers were compared with the reference's. `skipped` names the kernels that this CPU
 * cannot run. */
exit_status conclude_check_run(const check_run *self, bool inputs_were_ours,
                               const string_list *skipped);
