/* Named grids. A pattern, shape, range and seed give the same cells in every release, and corpus
 * files refer to patterns by number: add new ones at the end, and change none. */
#pragma once

#include "grid.h"
#include "support/random.h"

typedef enum {
    PATTERN_RANDOM,
    PATTERN_CONSTANT,
    PATTERN_LOWEST,
    PATTERN_EXTREMES,
    PATTERN_SPARSE,
    PATTERN_HOLES,
    PATTERN_ROW,
    PATTERN_COLUMN,
    PATTERN_DIAGONAL,
    PATTERN_RIDGES,
    PATTERN_CHECKER,
    PATTERN_RAMP,
    PATTERN_CLIFF,
    PATTERN_RIVALS,
    PATTERN_COUNT
} pattern;

/* PATTERN_RIVALS has two ridges, and no path takes both. One leads by far, and the other wins in
 * the end, which catches a kernel that prunes or clamps what lags. These bits of the seed place
 * them. */
enum { RIVALS_ACROSS = 1, RIVALS_FROM_CORNER = 2, RIVALS_SUNKEN = 4 };

/* Ended by NULL. */
extern const char *const pattern_names[];

typedef struct {
    shape size;
    pattern pattern;
    value_range values;
    uint64_t seed;
} grid_spec;

/* `type` must hold the spec's values. */
grid generate(const grid_spec *spec, gridpath_cell_type type);

/* Any pattern, over a part of `allowed` where faults tend to live. */
grid_spec random_spec(rng *random, shape size, value_range allowed);
