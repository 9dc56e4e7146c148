/* --reference: the user's slow and trusted code gives the right answers. A command has at most one.
 * If it crashes, or answers nothing, the command fails and names it. */
#pragma once

#include "catalog.h"
#include "program.h"

/* FILE[:NAME]. From now on expected_answer() asks it. */
void use_reference_kernel(const char *argument, double relative_tolerance, double time_limit);

/* A shell command, whose output `tested` is then held to. */
void use_reference_program(const char *command, program *tested);

/* The reference's entry for a domain, ready to be called. */
kernel reference_entry_for(const task_domain *domain);

/* Whether this is the reference, which is not to be tested against itself. */
bool is_reference_entry(const kernel *candidate);
void drop_reference(kernel_list *kernels);

/* The side of the largest square that the reference answers quickly, up to `most`. */
size_t quick_side(const task_domain *domain, size_t most);

/* For a replay's command line: " --reference ...", or "". */
const char *reference_option(void);

/* Says how many inputs were skipped. Fails the command if that was all of them. */
void conclude_reference(void);
