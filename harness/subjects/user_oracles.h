/* The oracles of --reference: slow and trusted code of the user's. If that code crashes, or gives
 * no answer, the command fails and names it rather than the code under test. */
#pragma once

#include "harness/hosts/runner.h"

/* `argument` is FILE or FILE:NAME. The time limits are those of one call, or of one run. */
oracle *kernel_oracle(const char *argument, double time_limit);
oracle *program_oracle(const char *command, double time_limit);

/* If the oracle is a kernel, sets `*entry` to the one that answers for this domain. */
bool oracle_kernel(const oracle *self, const task_domain *tested, kernel *entry);

/* Whether this entry is the oracle itself, which is not to be held to its own answers. */
bool is_oracle(const oracle *self, const kernel *candidate);

/* Says how many inputs the oracle skipped. Fails the command if that was all of them. */
void conclude_oracle(oracle *self);
