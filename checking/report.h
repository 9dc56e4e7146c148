#pragma once

#include "judging/finding.h"

/* Prints what failed, and on what. */
void print_finding(const finding *self);

/* Prints where it was saved, and how to replay it: `gridpath BEFORE --input FILE AFTER`. */
void print_replay(const char *stem, const char *before, const char *after);
