/* Real cells and totals of either type, for tests that are compiled once. */
#pragma once

#include "support/random.h"

#include <float.h>
#include <gridpath.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

static inline uint64_t bits_of(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double entry(gridpath_cell_type type, const void *values, size_t index) {
    return type == GRIDPATH_F32 ? ((const float *)values)[index] : ((const double *)values)[index];
}

static inline void set_entry(gridpath_cell_type type, void *values, size_t index, double value) {
    if (type == GRIDPATH_F32)
        ((float *)values)[index] = (float)value;
    else
        ((double *)values)[index] = value;
}

static inline double losing_infinity(const gridpath_task *task) {
    return task->goal == GRIDPATH_MIN ? HUGE_VAL : -HUGE_VAL;
}

enum { TIES, FRACTIONS, MIXED_MAGNITUDES, NEAR_OVERFLOW, SUBNORMAL, STYLES };

static inline double random_cell(rng *random, gridpath_cell_type type, size_t style) {
    double small = random_between(random, -1, 1),
           fraction = random_between(random, -999, 999) / 7.0;
    bool narrow = type == GRIDPATH_F32;
    return style == TIES ? small * (random_below(random, 2) ? 1 : -1) /* zeros of both signs */
           : style == FRACTIONS ? fraction
           : style == MIXED_MAGNITUDES
               ? (random_below(random, 9) == 0 ? small * (narrow ? 1e9 : 1e18) : fraction)
           : style == NEAR_OVERFLOW ? small * 0.3 * (narrow ? FLT_MAX : DBL_MAX)
                                    : fraction * (narrow ? FLT_TRUE_MIN : DBL_TRUE_MIN);
}
