/* Writes grids as a "judge file": text in exactly the input format that an online judge sets for
 * the problem. Each grid in the file is called a case. */
#pragma once

#include "inputs/domains/kind.h"

/* write_opening starts a file with the count of cases, if the format has one. Then call write_case
 * for each grid. */
void write_opening(FILE *out, const problem_spec *problem, size_t cases);
void write_case(FILE *out, const problem_spec *problem, const grid *cells);

/* Writes a legal path as one line, with the problem's letter for each move. */
void write_route(FILE *out, const problem_spec *problem, const gridpath_position *path,
                 size_t length);

/* Writes the cells of one case, without its header. */
void write_values(FILE *out, const problem_spec *problem, const grid *cells);

/* Writes all the grids of `self` as one complete judge file. */
void write_trial(FILE *out, const problem_spec *problem, const trial *self);

/* Fails the command, naming the cell, if the problem writes cells as symbols and a cell of this
 * grid has no symbol. */
void require_symbols(const char *name, const problem_spec *problem, size_t case_index,
                     const grid *cells);
