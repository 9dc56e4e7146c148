/* A subject is the code under test: a kernel or a whole program. These functions run test cases
 * (trials) on either, and retry the ones that time out or fail intermittently. */
#pragma once

#include "harness/hosts/runner.h"
#include "harness/programs/program.h"

typedef struct {
    oracle *oracle;
    task_domain domain;
    double time_limit;
    const char *label;
    const program *program;
    /* The exact text to send to the program. If NULL, the text is written from the trial's
     * grids. */
    const char *input_text;

    const kernel *kernel; /* used when `program` is NULL */
    runner process;
    /* The expected answer, if the subject will only ever get one grid. NULL to ask the oracle each
     * time. */
    const expected *known;
} subject;

subject kernel_subject(const question *asked, const kernel *tested, host_kind host);
subject program_subject(const question *asked, const program *tested, const task_domain *domain);

/* Runs the trial in a new process, and returns the verdict. */
verdict try_trial(subject *self, const trial *input);

/* with_second_chance calls `attempt` and returns the verdict. A timeout may be due to a busy
 * machine or to a rare deadlock. So after a timeout, the attempt is repeated until it fails, for up
 * to about two seconds.
 * If only some retries fail, the verdict's `rate` says how often.
 * If none fails, a note tells the user about the timeout. `label` is the subject's name for that
 * note, or NULL for no note. */
typedef verdict attempt_fn(void *context);
verdict with_second_chance(attempt_fn *attempt, void *context, const char *label);

/* Runs the trial, and retries after a timeout. A kernel's running worker process is reused. */
verdict try_fairly(subject *self, const trial *input);

/* Runs only the retries of with_second_chance, for a trial that has already timed out once. */
verdict retry_timeout(subject *self, const trial *input);

/* Fails the command with an explanation if `kind` is inconclusive: TOO_BUSY, MAY_LEAK or
 * CANNOT_JUDGE. */
void require_verdict(fault kind, const char *label);

/* Like try_trial, but first tries the running worker, which is much quicker. Only a failure is run
 * again in a new process. */
verdict try_trial_warm(subject *self, const trial *input);

/* The result of repeat_trial, which reruns a trial and starts a new process after each failure. */
typedef struct {
    failure_rate rate;
    /* Whether every process failed after the same number of runs, which suggests that the failure
     * is not random. */
    bool is_regular;
    verdict failure; /* the verdict of the last failure counted */
} repeats;

typedef struct {
    size_t runs, failures; /* stop after this many runs, or this many failures */
    double seconds;        /* or after this long, once there have been at least two runs */
} repeat_limits;

/* Repeats the trial, and counts the failures of the given `kind`. If `kind` is NO_FAULT, counts all
 * failures except timeouts. A kernel's worker process is reused until a run fails, since a data
 * race may need threads that an earlier run started. */
repeats repeat_trial(subject *self, const trial *input, fault kind, repeat_limits limits);

/* Runs a saved failing input again, and returns the verdict. If `saved` says that the failure was
 * intermittent, repeats the input until it fails, or until the saved failure rate predicts many
 * failures. A timeout counts only if it happens twice. */
verdict replay_trial(subject *self, const trial *input, const verdict *saved);

void release_subject(subject *self);
