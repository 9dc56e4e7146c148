/* Defines `number`, the type of a path's total. Files that use it are compiled three times: for
 * integer cells, for float (REAL_BITS=32) and for double (REAL_BITS=64). TYPED() gives each copy of
 * a function its own name. */
#pragma once

#include "task.h"

#ifndef REAL_BITS
#define REAL_BITS 0
#endif

/* NO_TOTAL is less than every total of a path, so it never wins a maximum. */
#if REAL_BITS == 0
typedef int64_t number;
#define NO_TOTAL INT64_MIN
#define TYPED(name) name##_whole
#elif REAL_BITS == 32
typedef float number;
#define NO_TOTAL (-INFINITY)
#define TYPED(name) name##_f32
#else
typedef double number;
#define NO_TOTAL (-(double)INFINITY)
#define TYPED(name) name##_f64
#endif

enum { REAL = REAL_BITS > 0 };

/* Returns the larger value, or `b` if either is a NaN. */
static inline number larger(number a, number b) {
    return a > b ? a : b;
}

/* Returns whether a total is "spoiled": a NaN or +inf, which comes from a non-finite cell or an
 * overflow and cannot be the answer. Integer totals are never spoiled. */
static inline bool is_spoiled(number total) {
    return REAL && !((double)total < (double)INFINITY);
}

static inline void give_total(gridpath_answer *answer, number total) {
    if (REAL)
        answer->real_total = (double)total + 0.0; /* adding zero turns -0 into +0 */
    else
        answer->total = (int64_t)total;
}
