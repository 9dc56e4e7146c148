/* Generates the kernel files that `gridpath new` writes, from the templates in cli/starters.
 *
 * If a named problem has its own NAME.c.in or NAME.py.in, that file is copied unchanged, so a new
 * problem needs only those two files. Other problems use grid.c.in or grid.py.in, with each
 * ${placeholder} filled in from the rules. A line is dropped if a placeholder in it has no
 * value. */
#pragma once

#include "inputs/domains/problem.h"

typedef struct {
    const char *name, *text;
} starter_file;

/* The name and text of each template. CMake generates this list, which ends with a NULL name. */
extern const starter_file starter_files[];

/* Returns the source of a correct kernel, or NULL if the problem has neither a template of its own
 * nor a list of allowed moves with which to fill in the general template. */
const char *starter_text(const problem_spec *problem, bool in_python);
