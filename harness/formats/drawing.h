/* Grids as text for people. */
#pragma once

#include "domains/problem.h"

#include <stdio.h>

bool is_drawable(const problem_spec *problem, const grid *cells);

/* Draws the grid in its problem's shape, with the path's cells in brackets. */
void draw_grid(FILE *out, const char *indent, const problem_spec *problem, const grid *cells,
               const gridpath_position *path, size_t length);
