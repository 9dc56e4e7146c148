/* Writes grids as text, in exactly the judge's layout. */
#pragma once

#include "inputs/domains/kind.h"

/* A judge file is its opening, and then its cases. Only some problems allow more than one. */
void write_opening(FILE *out, const problem_spec *problem, size_t cases);
void write_case(FILE *out, const problem_spec *problem, const grid *cells);

/* The route's letter for each move of a legal path, and a line end. */
void write_route(FILE *out, const problem_spec *problem, const gridpath_position *path,
                 size_t length);

/* The lines of a case that follow its header. */
void write_values(FILE *out, const problem_spec *problem, const grid *cells);

/* The trial as a judge file. */
void write_trial(FILE *out, const problem_spec *problem, const trial *self);

/* Fails the command, naming the cell, if the problem writes cells as symbols and a cell of this
 * grid has no symbol. */
void require_symbols(const char *name, const problem_spec *problem, size_t case_index,
                     const grid *cells);
