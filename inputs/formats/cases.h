/* Reading the cases of a grid file into a trial. */
#pragma once

#include "input.h"
#include "writer.h"

/* Adds each grid that is left in the input, with this layout. */
void append_input(trial *calls, grid_file from, grid_layout layout);

/* Adds each case of a judge or matrix file to the trial. */
void append_cases(trial *calls, const char *path, const problem_spec *problem,
                  read_options options);

/* The same for the text of a judge file. `name` is for errors. */
void append_text(trial *calls, const char *name, const char *text, const problem_spec *problem);

/* The same as append_cases, for a program. Returns a judge file's own text, to be sent as it is, or
 * NULL for a file that has to be converted. */
const char *read_program_input(trial *cases, const char *path, const problem_spec *problem,
                               read_options options);
