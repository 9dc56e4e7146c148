#pragma once

#include "harness/subjects/subject.h"
#include "harness/verdicts/finding.h"

/* Prints what failed, and on what. It also asks the oracle for the finding's right output. */
void print_finding(finding *self);

/* The options by which a replay asks the same question, each after a space. */
const char *options_asking(const question *asked, bool of_program);

/* The start of a command line that runs this kernel as it is run now: the variables that it
 * depends on, and then our own name. */
const char *command_for(const kernel *tested, const oracle *judge);

/* Saves the finding in the folder, prints where, and returns the path of its .in file. */
const char *save_and_say(const finding *self, const char *folder);

/* evidence.c. Runs a kernel's finding again in this new subject, and sets its `log`. If it fails
 * alike, that run also gives its `place`, its total, and a sanitizer's summary.
 */
void gather_evidence(finding *self, subject *tested);

/* hints.c. The likely causes of a finding, each with its remedy. The caller frees `items`. */
string_list hints_for(const finding *self);
