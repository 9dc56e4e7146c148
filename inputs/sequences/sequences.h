/* The kind of input that is two sequences of symbols, such as two strings. They are stored as two
 * integer series, and either may be empty. */
#pragma once

#include "inputs/series/series.h"

extern const input_kind sequences_kind;

/* The functions below are this kind's operations, which input_kind in kind.h describes. */
grid generate_sequences(const task_domain *domain, const grid_spec *spec);
void vary_sequences(const task_domain *domain, grid_spec *spec, rng *random);

/* Returns the greatest allowed symbol that is at most `value`, or the least one if there is
 * none. */
int32_t nearest_symbol(const symbol_set *symbols, int32_t value);
void mend_sequences(const task_domain *domain, grid *pair);

void plan_sequences(planner *plan, plan_depth depth);
void draw_sequences(FILE *out, const task_domain *domain, const grid *pair, drawing how);
