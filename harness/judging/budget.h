/* Decides which grids are too slow to try, from the times of those that were tried. A slow kernel
 * and a user's reference each have a budget, so that neither makes a run take hours. */
#pragma once

#include "grids/grid.h"

typedef struct {
    shape size;
    double seconds; /* infinite if it never answered */
    bool is_slow;   /* it took clearly longer than filling a table of that size would */
} timed_call;

typedef struct {
    double seconds;    /* for all calls together; with 0, every grid is affordable */
    double time_limit; /* for one call */
    /* A kernel's time-out is a finding, so it gets only grids that it is sure to finish. A
     * reference's time-out only costs time, so it gets any grid not known to be too slow. */
    bool is_cautious;

    double spent, spent_by_size[32]; /* the second is indexed by the logarithm of a grid's cells */
    double overhead;                 /* the quickest call so far: the cost of any call */
    size_t timeouts;
    bool last_was_slow;
    LIST_OF(timed_call) calls;
} budget;

bool can_afford(const budget *self, shape size);

/* Whether there is still time to test grids of about this size from several threads at once. */
bool can_afford_threads(const budget *self, shape size);

/* `seconds` is infinite for a call that ran out of time or memory, and NaN if it is unknown. */
void record_call(budget *self, shape size, double seconds);

/* Forgets every call, and so makes the whole budget available again. */
void renew_budget(budget *self);
