/* The kind of input that is a pair of series, x and y. A series is a list of frames, each a vector
 * of numbers. Cell (i, j) is the distance between frame i of x and frame j of y. */
#pragma once

#include "inputs/domains/kind.h"

extern const input_kind series_kind;

/* generation.c: two of this kind's operations, which input_kind in kind.h describes. */
grid generate_series(const task_domain *domain, const grid_spec *spec);
void make_near_copy(grid *pair, double percent, uint64_t seed);

/* Replaces the values that a user's kernel need not handle: any whose square or difference could be
 * subnormal, and, under the cosine metric, frames of all zeros. */
void mend_series(const task_domain *domain, grid *pair);

/* Defined in plan.c. series_specs() returns descriptions (specs) of the pairs that `check` tries.
 * add_by_work() adds `specs` to the list of test inputs, cheapest first, and frees them. */
spec_list series_specs(const task_domain *domain, uint64_t seed, bool thorough);
void add_by_work(planner *plan, spec_list specs);

/* Defined in kind.c, and also used for two other kinds of input: sequences and CTC. */
cell_rounding rounding_of_distances(const grid *pair);
void write_pair(FILE *out, const problem_spec *problem, const grid *pair);
void draw_series(FILE *out, const char *indent, const grid *pair, series_id which);
size_t shared_start(const grid *pair, size_t spare);
