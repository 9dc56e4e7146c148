/* Prints the text of a PASS verdict: what was compared with the reference, and what was not. */
#pragma once

#include "harness/binding/question.h"
#include "harness/verdicts/coverage.h"

/* Prints the PASS line. `noun` is the word for one input, such as "grid" or "pair". */
void print_pass(const char *name, size_t count, const char *noun);

/* Prints the sizes and values tested, and what was left untested. `entry` is NULL for a program. */
void print_coverage(const coverage *met, const task_domain *domain, const kernel_entry *entry,
                    const oracle *judge);
