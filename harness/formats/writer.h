/* Grids as text: for programs, in exactly the judge's layout, and for people. */
#pragma once

#include "problems/domain.h"

#include <stdio.h>

/* A judge file is its opening, and then its cases. Only some problems allow more than one. */
void write_opening(FILE *out, gridpath_problem problem, size_t cases);
void write_case(FILE *out, gridpath_problem problem, const grid *cells);

bool is_drawable(const grid *cells);

/* Draws the grid with the path's cells in brackets, and a honeycomb's rows staggered. */
void draw_grid(FILE *out, const char *indent, gridpath_problem problem, const grid *cells,
               const gridpath_position *path, size_t length);
