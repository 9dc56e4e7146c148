/* Decides which grids are too slow to try, from the times of those that were tried. A slow kernel
 * and a user's reference each have a budget, so that neither makes a run take hours. */
#pragma once

#include "inputs/grids/grid.h"
#include "support/random.h"

typedef struct {
    shape size;
    double seconds; /* infinite if it never answered */
    bool is_slow;   /* it took clearly longer than filling a table of that size would */
} timed_call;

enum { SIZE_CLASSES = 32 };

/* What a runtime's compiler has cost. Some, such as JAX's, run again for every new shape. */
typedef struct {
    size_t count;
    double by_size[SIZE_CLASSES]; /* the seconds charged, by the logarithm of a grid's cells */
    LIST_OF(shape) shapes;        /* all that were met since the first compilation */
} compilations;

typedef struct {
    double seconds;    /* for all calls together; with 0, every grid is affordable */
    double time_limit; /* for one call */
    /* A kernel's time-out is a finding, so it gets only grids that it is sure to finish. A
     * reference's time-out only costs time, so it gets any grid not known to be too slow. */
    bool is_cautious;

    double spent;
    double overhead; /* the quickest call so far: the cost of any call */
    size_t timeouts;
    bool last_was_slow;
    LIST_OF(timed_call) calls;
    compilations compiled;
} budget;

bool can_afford(const budget *self, shape size);

/* One of the shapes that were answered quickly, more often a large one. False if there is none. */
bool pick_quick_shape(const budget *self, rng *random, shape *size);

/* `seconds` is infinite for a call that ran out of time or memory, and NaN if it is unknown. */
void record_call(budget *self, shape size, double seconds);

/* `seconds` is what a call spent on compiling, and 0 if it compiled nothing. It is charged to the
 * budget, but predicts nothing about the time of a call on a larger grid. */
void record_compiling(budget *self, shape size, double seconds);

bool compiles_each_shape(const budget *self);

/* Forgets the slow calls and the time spent, so that any grid is tried once more. */
void renew_budget(budget *self);

/* The budget of code under test on inputs that have no right answer. A time-out there is no fault.
 */
static inline budget unjudged_budget(double time_limit) {
    return (budget){.seconds = 4 * time_limit, .time_limit = time_limit};
}
