/* Draws a grid, a path through it and its table of best totals, as text for a terminal. */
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

/* Draws the grid's cells in the problem's shape, such as a triangle. The path's cells are in
 * brackets, and cells outside the allowed diagonal band are in parentheses. */
void draw_cells(FILE *out, const problem_spec *problem, const grid *cells, drawing how);

/* Like draw_cells, but also for inputs whose cells must first be computed, such as two series.
 * Draws nothing if there is no path, or too many cells. */
void draw_path(FILE *out, const problem_spec *problem, const grid *cells, drawing how);

/* list_given_path prints the kernel's path as a list of coordinates, numbering rows and columns
 * from `first`. Unlike a drawing, the list shows the order of the positions, and positions outside
 * the grid. draw_given_path prints both the list and a drawing. */
void list_given_path(FILE *out, drawing how, int first);
void draw_given_path(FILE *out, const problem_spec *problem, const grid *cells, drawing how);

/* Prints the input's size, kind and parameters, as in "3x4 pair, 2 dims, band 1". */
void print_heading(FILE *out, const task_domain *domain, const grid *cells);
