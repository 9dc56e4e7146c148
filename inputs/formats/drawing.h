/* Draws a grid, a path and a table as text for people. */
#pragma once

#include "inputs/domains/kind.h"

/* The most values of a series or sequence that are printed. */
enum { MOST_DRAWN_VALUES = 300 };

/* Whether the grid is small enough to draw on a terminal. */
bool is_drawable(const problem_spec *problem, const grid *cells);

/* Returns the library's table of the best total to each cell, or NULL on failure. The caller frees
 * it. best_total_text formats one entry, as "-" if no path reaches that cell. */
void *best_totals(const problem_spec *problem, gridpath_goal goal, const grid *cells);
number_text best_total_text(gridpath_cell_type type, const void *totals, size_t index);

/* Draws stored cells in their problem's shape, with the path's cells in brackets, and the cells
 * outside the band in parentheses. */
void draw_cells(FILE *out, const problem_spec *problem, const grid *cells, drawing how);

/* Like draw_cells, for any kind of input. Draws nothing if there is no path, or too many cells. */
void draw_path(FILE *out, const problem_spec *problem, const grid *cells, drawing how);

/* Prints the kernel's path as coordinates that count from `first`. Unlike a drawing, this shows
 * their order, and any outside the grid. draw_given_path prints both the list and a drawing. */
void list_given_path(FILE *out, drawing how, int first);
void draw_given_path(FILE *out, const problem_spec *problem, const grid *cells, drawing how);

/* Says what kind of grid it is, as in "3x4 pair, 2 dims, band 1". */
void print_heading(FILE *out, const task_domain *domain, const grid *cells);
