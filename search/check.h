/* Checks kernels against the reference, on generated grids or on grids read from files. */
#pragma once

#include "check_run.h"
#include "harness/verdicts/finding.h"
#include "inputs/formats/reader.h"
#include "plans.h"

/* Checks every kernel on a fixed list of grids, its plan. `depth` chooses how long that list is.
 * Kernels that accept the same inputs share a plan. The built-in kernels differ so much that they
 * need many plans, so to save time their depth is at most PLAN_QUICK. */
void check_planned(check_run *self, plan_depth depth);

/* Checks one kernel on random grids for `seconds`. This is for code that libFuzzer cannot run. */
void check_at_random(check_run *self, size_t which, double seconds);

/* Checks one kernel on one grid. Returns true if the kernel returned the right total and, with
 * `needs_path`, also a right path. */
bool check_call(check_run *self, size_t which, call *input, const expected *right, bool needs_path);

/* replay.c: checks on inputs from files. A finding is a failing input that was saved earlier. */

/* Replays each finding in the folder `self->out` on the kernel that it was saved for. */
void replay_saved_findings(check_run *self);

/* Replays a saved finding, or checks the kernels on the cases of any other grid file. */
void check_file(check_run *self, const char *path, read_options reading);

/* Returns whether a saved failing input can be replayed on this kernel, that is, whether the kernel
 * accepts its problem and its grids. It first sets `tested->domain` to the inputs that the kernel
 * accepts for that problem. If the user named a file that defines the problem, that file's limits
 * on sizes and values replace the saved ones. */
bool takes_finding(kernel *tested, const question *asked, const finding *saved);
