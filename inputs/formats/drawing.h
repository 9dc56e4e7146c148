/* Draws a grid, a path and a table as text for people. */
#pragma once

#include "inputs/domains/kind.h"

/* Of the values from which cells are computed. */
enum { MOST_DRAWN_VALUES = 300 };

/* Whether the grid is small enough to draw on a terminal. */
bool is_drawable(const problem_spec *problem, const grid *cells);

/* The library's table of the best total to each cell, which the caller frees, or NULL if it has
 * none. The text of an entry is "-" where no path reaches it. */
void *best_totals(const problem_spec *problem, gridpath_goal goal, const grid *cells);
number_text best_total_text(gridpath_cell_type type, const void *totals, size_t index);

/* Draws stored cells in their problem's shape, with the path's cells in brackets, and the cells
 * outside the band in parentheses. */
void draw_cells(FILE *out, const problem_spec *problem, const grid *cells, drawing how);

/* The same for the cells of any input, if there is a path and they are few enough. */
void draw_path(FILE *out, const problem_spec *problem, const grid *cells, drawing how);

/* Lists the kernel's path, counting from `first`. That also shows what a drawing cannot: the order,
 * and positions outside the grid. draw_given_path lists it, and draws it on the cells. */
void list_given_path(FILE *out, drawing how, int first);
void draw_given_path(FILE *out, const problem_spec *problem, const grid *cells, drawing how);

/* Says what kind of grid it is, as in "3x4 pair, 2 dims, band 1". */
void print_heading(FILE *out, const task_domain *domain, const grid *cells);
