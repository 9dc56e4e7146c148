/* Suggestions for mistyped names. */
#pragma once

#include "basics.h"

/* A remark to follow `word` in a message, such as ` (did you mean "check"?)`, or "" if none of the
 * names is close to it. The names end with NULL. */
const char *did_you_mean(const char *word, const char *const *names);
