/* Explains, prints and saves a finding: an input on which a kernel or program failed. */
#pragma once

#include "harness/subjects/subject.h"
#include "harness/verdicts/finding.h"

/* Prints the failure and the input that caused it. Also sets the finding's `right_output`. */
void print_finding(finding *self);

/* Returns the options that a replay command needs to repeat this run's settings, each with a
 * leading space. */
const char *options_asking(const question *asked, bool of_program);

/* Returns the start of a command line that reruns this kernel: the environment variables that
 * affect the kernel, such as CFLAGS=..., followed by the name of the gridpath executable. */
const char *command_for(const kernel *tested, const oracle *judge);

/* Saves the finding in the folder, prints where, and returns the path of its .in file. */
const char *save_and_say(const finding *self, const char *folder);

/* Reruns a kernel's failing input in `tested`, a fresh process, and stores what the kernel printed
 * in the finding's `log` (evidence.c). If the kernel fails in the same way, this also records the
 * source line of the failure, the total that the kernel returned, and any sanitizer's summary. */
void gather_evidence(finding *self, subject *tested);

/* Returns the likely causes of a finding, with their fixes (hints.c). The caller frees `items`. */
string_list hints_for(const finding *self);
