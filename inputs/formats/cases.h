/* Reads the grids ("cases") of a file into a `trial`: a list of grids to test, one per call. */
#pragma once

#include "input.h"
#include "writer.h"

/* Reads the remaining grids of `from`, and appends each to `calls`. `layout` says how to place each
 * grid in memory when a kernel is called on it. */
void append_input(trial *calls, grid_file from, grid_layout layout);

/* Appends each grid of the file at `path` to `calls`. A bad cell ends the command. */
void append_cases(trial *calls, const char *path, const problem_spec *problem,
                  read_options options);

/* Like append_cases, for a string in the problem's online-judge format. `name` appears in error
 * messages. */
void append_text(trial *calls, const char *name, const char *text, const problem_spec *problem);

/* Like append_cases, for the input of a solution to an online-judge problem. If the file is already
 * in the judge's format, returns its text, to be sent to the solution unchanged. Otherwise returns
 * NULL. */
const char *read_program_input(trial *cases, const char *path, const problem_spec *problem,
                               read_options options);
