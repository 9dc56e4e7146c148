/* Draws a grid, a path and a table as text for people. */
#pragma once

#include "inputs/domains/domain.h"

#include <stdio.h>

/* Whether the grid is small enough to draw on a terminal. */
bool is_drawable(const problem_spec *problem, const grid *cells);

/* The library's table of the best total to each cell, which the caller frees, or NULL if it has
 * none. The text of an entry is "-" where no path reaches it. */
void *best_totals(const problem_spec *problem, gridpath_goal goal, const grid *cells);
number_text best_total_text(gridpath_cell_type type, const void *totals, size_t index);

typedef struct {
    const char *indent;
    const gridpath_position *path;
    size_t length;
    const void *totals; /* NULL, or a table from best_totals to draw too */
} drawing;

/* Draws the grid in its problem's shape, with the path's cells in brackets, and the cells outside
 * its band in parentheses. A pair is drawn as its series, which are cut short if they are long, and
 * then as its cells, if it has a path and is small enough. */
void draw_grid(FILE *out, const problem_spec *problem, const grid *cells, drawing how);

/* Draws only the cells with the path, if there is a path and the grid is small enough. */
void draw_path(FILE *out, const problem_spec *problem, const grid *cells, drawing how);

/* Like draw_grid, but a grid that is too large to draw is described in a line. */
void show_grid(FILE *out, const task_domain *domain, const grid *cells, drawing how);

/* Says what kind of grid it is, as in "3x4 pair, 2 dims, band 1". */
void print_heading(FILE *out, const task_domain *domain, const grid *cells);
