/* Whatever is under test, a kernel or a whole program, as something that takes a trial. */
#pragma once

#include "trials/program.h"
#include "trials/runner.h"

typedef struct {
    domain tasks;
    double time_limit;
    const program *program; /* or else these two: */
    const kernel *kernel;
    runner worker;
} suspect;

suspect kernel_suspect(const kernel *subject, host_kind host, double time_limit);
suspect program_suspect(const program *subject, const domain *tasks);

/* Judges the trial in a new process. */
verdict try_trial(suspect *self, const trial *input);

/* The same, but a pass may come from a process that has run other trials, which is much quicker. */
verdict try_trial_warm(suspect *self, const trial *input);

void release_suspect(suspect *self);
