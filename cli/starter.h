/* The kernel files that `gridpath new` writes, made from the texts in cli/starters.
 *
 * A named problem gets NAME.c.in or NAME.py.in as it stands, if there is one, so adding those two
 * files is all that a new problem needs. Any other problem gets grid.c.in or grid.py.in, with each
 * ${hole} filled in from its rules. A line is left out if one of its holes has no value. */
#pragma once

#include "inputs/domains/problem.h"

typedef struct {
    const char *name, *text;
} starter_file;

/* CMake generates this list, which ends with a NULL name. */
extern const starter_file starter_files[];

/* The text of a right kernel, or NULL for a problem that has neither a text nor moves. */
const char *starter_text(const problem_spec *problem, bool in_python);
