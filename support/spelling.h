/* Suggestions for mistyped names. */
#pragma once

#include "basics.h"

/* Returns a hint to append to an error message, such as ` (did you mean "check"?)`, or "" if no
 * name is close to `word`. `names` is NULL-terminated. */
const char *did_you_mean(const char *word, const char *const *names);
