/* Judges what a program printed. It is taken as tokens, since judges forgive spaces and line ends.
 */
#pragma once

#include "verdict.h"

/* Sets a fault if the output is not right. Where the oracle knows the moves, any best route passes.
 * Where it does not, the two outputs must have the same tokens. */
void judge_output(const char *output, size_t length, const expected_output *right,
                  const task_domain *domain, const trial *input, verdict *outcome);
