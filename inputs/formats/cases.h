/* Reading the cases of a grid file into a trial. */
#pragma once

#include "input.h"
#include "writer.h"

/* Reads the remaining grids of `from`, and appends each to `calls` with this layout. */
void append_input(trial *calls, grid_file from, grid_layout layout);

/* Adds each case of a judge or matrix file to the trial. */
void append_cases(trial *calls, const char *path, const problem_spec *problem,
                  read_options options);

/* Like append_cases, for a judge file held in a string. `name` appears in error messages. */
void append_text(trial *calls, const char *name, const char *text, const problem_spec *problem);

/* Like append_cases, for a program's input. If the file is already in the judge's format, returns
 * its text, to be sent to the program unchanged. Otherwise returns NULL. */
const char *read_program_input(trial *cases, const char *path, const problem_spec *problem,
                               read_options options);
