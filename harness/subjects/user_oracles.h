/* Wraps the user's --reference, a slow but trusted kernel or program, as an oracle. If the
 * reference crashes or gives no answer, the command fails and blames it, not the code under
 * test. */
#pragma once

#include "harness/hosts/runner.h"

/* `argument` is FILE or FILE:NAME. The time limits are those of one call, or of one run. */
oracle *kernel_oracle(const char *argument, double time_limit);
oracle *program_oracle(const char *command, double time_limit);

/* If the oracle is a kernel, sets `*entry` to its entry for this domain and returns true. */
bool oracle_kernel(const oracle *self, const task_domain *tested, kernel *entry);

/* Whether `candidate` is the reference itself, which must not be tested against its own answers. */
bool is_oracle(const oracle *self, const kernel *candidate);

/* Prints how many inputs the reference skipped, and fails the command if it skipped them all. */
void conclude_oracle(oracle *self);
