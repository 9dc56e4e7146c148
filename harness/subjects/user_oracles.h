/* Wraps the user's --reference, a slow but trusted kernel or program, as an oracle (a source of
 * right answers). If the reference crashes or gives no answer, the command fails and blames the
 * reference, not the code under test. */
#pragma once

#include "harness/hosts/runner.h"

/* These return an oracle that asks a kernel (`argument` is FILE or FILE:NAME), or runs a shell
 * command. `time_limit` is in seconds, for one call or one run. */
oracle *kernel_oracle(const char *argument, double time_limit);
oracle *program_oracle(const char *command, double time_limit);

/* If the oracle is a kernel file, sets `*entry` to its kernel that answers the `tested` inputs, and
 * returns true. Fails the command if no single kernel fits. */
bool oracle_kernel(const oracle *self, const task_domain *tested, kernel *entry);

/* Whether `candidate` is the reference itself, which must not be tested against its own answers. */
bool is_oracle(const oracle *self, const kernel *candidate);

/* Prints how many inputs the reference skipped, and fails the command if it skipped them all. */
void conclude_oracle(oracle *self);
