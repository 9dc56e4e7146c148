/* Kernels against the reference, on planned grids or on given ones. */
#pragma once

#include "check_run.h"
#include "harness/verdicts/finding.h"
#include "inputs/formats/reader.h"
#include "plans.h"

/* Checks every kernel on its plan of grids. Kernels with the same domain share one plan. Where all
 * of a plan's kernels are built in, its depth is at most PLAN_QUICK, since there are many plans. */
void check_planned(check_run *self, plan_depth depth);

/* Random grids on one kernel, for code that libFuzzer cannot run. */
void check_at_random(check_run *self, size_t which, double seconds);

/* One grid on one kernel. True if it gave the right total or, with `needs_path`, a right path. */
bool check_call(check_run *self, size_t which, call *input, const expected *right, bool needs_path);

/* replay.c */

/* Replays each finding in the run's folder on the kernel that it was saved for. */
void replay_saved_findings(check_run *self);

/* Replays a saved finding, or checks the kernels on the cases of any other grid file. */
void check_file(check_run *self, const char *path, read_options reading);

/* Binds the kernel to the finding's problem, and says whether it then takes the finding's grids. A
 * problem file that the user named takes priority, since its limits may differ from the saved
 * ones. */
bool takes_finding(kernel *tested, const question *asked, const finding *saved);
