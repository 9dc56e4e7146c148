#pragma once

#include "judging/finding.h"
#include "questions/question.h"

/* Prints what failed, and on what. It also asks the oracle for the finding's right output. */
void print_finding(finding *self);

/* The options by which a replay asks the same question, each after a space. */
const char *options_asking(const question *asked, bool of_program);

/* Prints where a finding was saved, and how to replay it: `gridpath BEFORE --input FILE AFTER`. */
void print_replay(const char *stem, const char *before, const char *after);

/* hints.c. The likely causes of a finding, each with its remedy. The caller frees `items`. */
string_list hints_for(const finding *self);
