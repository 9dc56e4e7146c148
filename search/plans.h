/* The inputs that `stress` sends, and what takes the place of an input that the oracle skips. */
#pragma once

#include "harness/verdicts/oracle.h"

/* program_inputs.c: the inputs that `stress` sends. Each is a trial, and may have as many cases as
 * the problem allows. */

/* Receives one input, and returns false to stop the sending. `text` is the original text of the
 * problem's sample, and NULL for any other input. */
typedef bool input_fn(void *context, const trial *input, const char *text);

/* The sample, the smallest shapes, the extremes, and files of many cases. */
bool send_fixed_inputs(const task_domain *domain, const oracle *judge, rng *random,
                       input_fn *receive, void *context);
bool send_random_input(const task_domain *domain, const oracle *judge, rng *random,
                       input_fn *receive, void *context);

/* replacement.c. Changes a grid that the oracle has just skipped into one that it is more likely to
 * answer. `judged` is the domain within the oracle's stated limits, and `attempt` counts from 0.
 * False if it is time to give up. */
bool replace_spec(call_spec *spec, const oracle *judge, const task_domain *judged, size_t attempt,
                  rng *random);
