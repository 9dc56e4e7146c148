/* A pass in words: what was compared, and what was not. */
#pragma once

#include "harness/binding/question.h"
#include "harness/verdicts/coverage.h"

/* The line that states a pass. `noun` names one input, as "grid" does. */
void print_pass(const char *name, size_t count, const char *noun);

/* The lines below it. `entry` is NULL for a program. */
void print_coverage(const coverage *met, const task_domain *domain, const kernel_entry *entry,
                    const oracle *judge);
