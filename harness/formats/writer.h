/* Writes grids as text: in exactly the judge's layout for programs (writer.c), and as drawings for
 * people (drawing.c). */
#pragma once

#include "domains/domain.h"

#include <stdio.h>

/* A judge file is its opening, and then its cases. Only some problems allow more than one. */
void write_opening(FILE *out, const problem_spec *problem, size_t cases);
void write_case(FILE *out, const problem_spec *problem, const grid *cells);

/* The route's letter for each move of a legal path, and a line end. */
void write_route(FILE *out, const problem_spec *problem, const gridpath_position *path,
                 size_t length);

/* drawing.c: whether the grid is small enough to draw on a terminal. */
bool is_drawable(const problem_spec *problem, const grid *cells);

/* Draws the grid in its problem's shape, with the path's cells in brackets, and the cells outside
 * its band in parentheses. A pair is drawn as its series, which are cut short if they are long, and
 * then as its cells, if it has a path and is small enough. */
void draw_grid(FILE *out, const char *indent, const problem_spec *problem, const grid *cells,
               const gridpath_position *path, size_t length);

/* Draws a finding's grid, or describes its cells in a line if it is too large for that. */
void show_grid(FILE *out, const char *indent, const task_domain *domain, const grid *cells,
               const gridpath_position *path, size_t length);

/* Says what kind of grid it is, as in "3x4 pair, 2 dims, band 1". */
void print_heading(FILE *out, const task_domain *domain, const grid *cells);
