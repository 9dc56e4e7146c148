/* Whatever is under test, a kernel or a whole program, as something that takes a trial. */
#pragma once

#include "harness/hosts/runner.h"
#include "harness/programs/program.h"

typedef struct {
    oracle *oracle;
    task_domain domain;
    double time_limit;
    const char *label;
    const program *program;
    const char *input_text; /* NULL, or what the program is sent in place of our own layout */

    const kernel *kernel; /* if there is no program */
    runner process;
    const expected *known; /* NULL, or the oracle's answer to the one grid that it will be given */
} subject;

subject kernel_subject(const question *asked, const kernel *tested, host_kind host);
subject program_subject(const question *asked, const program *tested, const task_domain *domain);

/* Judges the trial in a new process. */
verdict try_trial(subject *self, const trial *input);

/* Anything on the machine can cause one time-out, so a time-out stands only if the same input
 * causes another. A deadlock may be rare, so the input is repeated for a while, and the verdict has
 * a rate if some of those runs passed. With a `label`, a note says when all of them did. */
typedef verdict attempt_fn(void *context);
verdict with_second_chance(attempt_fn *attempt, void *context, const char *label);

/* Judges the trial, with a second chance. A kernel keeps its process, if it has one. */
verdict try_fairly(subject *self, const trial *input);

/* The repeats of with_second_chance, for a trial that has already timed out once. */
verdict retry_timeout(subject *self, const trial *input);

/* Fails the command, and says why, if the kind is neither a pass nor a fault. */
void require_verdict(fault kind, const char *label);

/* Like try_trial, but a pass may come from a process that has run other trials, which is much
 * quicker. */
verdict try_trial_warm(subject *self, const trial *input);

/* How a trial fared when it was run again and again. */
typedef struct {
    failure_rate rate;
    bool is_regular; /* it always failed after the same number of runs in a process */
    verdict failure; /* the last one */
} repeats;

typedef struct {
    size_t runs, failures; /* repeating stops at either count, */
    double seconds;        /* or at this time, after two runs at least */
} repeat_limits;

/* Repeats the trial and counts failures of this kind. With NO_FAULT it counts every failure except
 * time-outs. A kernel keeps its process until it fails, since a race may need threads that are
 * already running. */
repeats repeat_trial(subject *self, const trial *input, fault kind, repeat_limits limits);

/* Judges a saved trial again. If the failure was intermittent, the trial is repeated until it fails
 * or has passed far more often than its saved rate predicts. A time-out counts only if it happens
 * twice. */
verdict replay_trial(subject *self, const trial *input, const verdict *saved);

void release_subject(subject *self);
