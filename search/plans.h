/* Generates the inputs for `stress`, and replacements for inputs that the reference skips. */
#pragma once

#include "harness/verdicts/oracle.h"

/* program_inputs.c: the inputs for `stress`. Each is what a program reads in one run, and holds one
 * or more test cases, up to the problem's limit. */

/* A callback that gets each generated input, and returns false if it wants no more. `text` is the
 * original text if the input is the problem's sample, and NULL for any other input. */
typedef bool input_fn(void *context, const trial *input, const char *text);

/* Passes the fixed inputs to `receive`: the problem's sample, the smallest shapes, the extremes,
 * and files of many cases. Returns false if `receive` asked to stop. */
bool send_fixed_inputs(const task_domain *domain, const oracle *judge, rng *random,
                       input_fn *receive, void *context);
bool send_random_input(const task_domain *domain, const oracle *judge, rng *random,
                       input_fn *receive, void *context);

/* Picks another input after the reference has given no answer for one, for example because it was
 * too large (replacement.c). It changes `spec`, the settings that generated that input, so that an
 * answer is more likely. `judged` is the set of inputs that both the tested code and the reference
 * accept, and `attempt` counts from 0. Returns false if the reference did answer, or if it is time
 * to give up. */
bool replace_spec(call_spec *spec, const oracle *judge, const task_domain *judged, size_t attempt,
                  rng *random);
