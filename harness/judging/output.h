/* What a program should print for a trial, and the judging of what it did print. Output is taken as
 * tokens, since judges forgive spaces and line ends. */
#pragma once

#include "verdict.h"

/* The right output by our reference, with one best route if the problem has them. */
void write_answers(FILE *out, const task_domain *domain, const trial *input);

/* Holds output to our reference. A route is verified, never compared. */
void judge_output(const char *output, size_t length, const task_domain *domain, const trial *input,
                  verdict *outcome);

/* Holds output to that of the user's reference. */
void compare_output(const char *output, size_t length, const char *right_output, verdict *outcome);
