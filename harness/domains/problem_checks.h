#pragma once

#include "problem.h"

/* NULL, or which keys of a problem contradict each other, and how. */
const char *problem_error(const problem_spec *self);

/* The part of that which limits from the command line can bring about: a grid of these limits
 * could not be written in the problem's layout. */
const char *layout_error(const problem_spec *self);
