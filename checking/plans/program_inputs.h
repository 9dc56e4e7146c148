/* The inputs that `stress` sends: each is a trial, with as many cases as the problem allows. */
#pragma once

#include "judging/trial.h"

/* `text` is the sample's own, and NULL for any other input. False stops the inputs. */
typedef bool input_fn(void *context, const trial *input, const char *text);

/* The sample, the smallest shapes, the extremes, and files of many cases. */
bool send_fixed_inputs(const task_domain *domain, rng *random, input_fn *receive, void *context);
bool send_random_input(const task_domain *domain, rng *random, input_fn *receive, void *context);
