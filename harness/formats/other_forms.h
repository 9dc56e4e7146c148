/* Forms of file that people try and the reader does not take, told from their first bytes. */
#pragma once

#include "domains/problem.h"

enum { OPENING_SIZE = 1024 };

/* NULL, or a message that names the form. It is only a guess, so it is for files that failed. */
const char *other_form(const char *opening, const problem_spec *problem);
