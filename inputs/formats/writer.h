/* Writes grids as text, in exactly the judge's layout. */
#pragma once

#include "inputs/domains/domain.h"

#include <stdio.h>

/* A judge file is its opening, and then its cases. Only some problems allow more than one. */
void write_opening(FILE *out, const problem_spec *problem, size_t cases);
void write_case(FILE *out, const problem_spec *problem, const grid *cells);

/* The route's letter for each move of a legal path, and a line end. */
void write_route(FILE *out, const problem_spec *problem, const gridpath_position *path,
                 size_t length);
