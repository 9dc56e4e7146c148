/* The kind of input that is a pair of series, whose cells are the distances between their frames.
 */
#pragma once

#include "inputs/domains/kind.h"

extern const input_kind series_kind;

/* generation.c */
grid generate_series(const task_domain *domain, const grid_spec *spec);
void make_near_copy(grid *pair, double percent, uint64_t seed);

/* A user's kernel meets no value whose square or difference could be subnormal, and under cosine no
 * frame of zeros. This makes a pair so. */
void mend_series(const task_domain *domain, grid *pair);

void plan_series(planner *plan, plan_depth depth);
