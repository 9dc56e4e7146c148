/* Predicts from past call times which grids are too slow to try. A slow kernel and a user's
 * reference each have a time budget, so that neither makes a run take hours. */
#pragma once

#include "inputs/grids/grid.h"
#include "support/random.h"

typedef struct {
    shape size;
    double seconds; /* how long the call took, or infinity if it never answered */
    /* Whether the call took clearly longer than filling a DP table of this size would. */
    bool is_slow;
} timed_call;

enum { SIZE_CLASSES = 32 };

/* The time spent in a JIT compiler. Some, such as JAX's, compile again for every new input
 * shape. */
typedef struct {
    size_t count;
    double by_size[SIZE_CLASSES]; /* seconds of compiling, indexed by log2 of the cell count */
    LIST_OF(shape) shapes;        /* every shape seen since the first compilation */
} compilations;

typedef struct {
    double seconds;    /* the time allowed for all calls together; 0 means no limit */
    double time_limit; /* the seconds allowed for one call */
    /* If true, allow only grids that are sure to finish in time. That suits a kernel, whose timeout
     * would be reported as a bug. If false, allow any grid not known to be too slow. That suits a
     * reference, whose timeout only wastes time. */
    bool is_cautious;

    double spent;
    double overhead; /* the quickest call so far, taken as the fixed cost of every call */
    size_t timeouts;
    bool last_was_slow;
    LIST_OF(timed_call) calls;
    compilations compiled;
} budget;

bool can_afford(const budget *self, shape size);

/* Sets `*size` to the shape of a random earlier call that was quick, favouring large shapes.
 * Returns false if it finds none. */
bool pick_quick_shape(const budget *self, rng *random, shape *size);

/* Charges a call to the budget, and remembers its time for predictions. `seconds` is infinite for a
 * call that ran out of time or memory, and NaN if it is unknown. */
void record_call(budget *self, shape size, double seconds);

/* Records the seconds that a call spent in a JIT compiler, or 0 if it compiled nothing. After the
 * first few compilations, this time is charged to the budget. It is never used to predict run
 * times. */
void record_compiling(budget *self, shape size, double seconds);

bool compiles_each_shape(const budget *self);

/* Forgets the slow calls and the time spent, so that no grid counts as too slow any more. */
void renew_budget(budget *self);

/* Returns the budget for running inputs that the reference cannot answer. A timeout on such an
 * input is not a failure. */
static inline budget unjudged_budget(double time_limit) {
    return (budget){.seconds = 4 * time_limit, .time_limit = time_limit};
}
