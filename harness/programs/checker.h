/* Runs the user's --checker, and also tests the checker itself: one that accepts everything would
 * pass any program, and one that rejects everything would fail any. A command has at most one
 * checker. */
#pragma once

#include "harness/verdicts/verdict.h"

/* Runs the checker as testlib does, with the paths of the input, the program's output and the
 * expected answer as arguments. Sets a fault in `outcome` if the checker rejects the output. */
void ask_checker(const char *command, const char *input_path, const char *output, size_t length,
                 const char *right, verdict *outcome);

/* Fails the command if the checker has accepted every wrong output that we tried on it. */
void require_checker_can_reject(const char *command);
