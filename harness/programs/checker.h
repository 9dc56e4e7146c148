/* The user's --checker. It is tested too: a checker that accepts everything would pass any program,
 * and one that rejects everything would accuse any. A command has at most one checker. */
#pragma once

#include "harness/verdicts/verdict.h"

/* Runs the shell command as testlib's checkers are run, with the paths of the input, the output and
 * the right answer. Sets a fault if it rejects the output. */
void ask_checker(const char *command, const char *input_path, const char *output, size_t length,
                 const char *right, verdict *outcome);

/* Fails the command if the checker has accepted every wrong output that we tried on it. */
void require_checker_can_reject(const char *command);
