/* Fits a plan to a slow kernel, by predicting what each grid would take from those that it has met.
 */
#pragma once

#include "grids/grid.h"

typedef struct {
    shape size;
    double seconds;
} timed_call;

typedef struct {
    double budget, time_limit;       /* in seconds; a budget of 0 affords every grid */
    double spent, spent_by_size[32]; /* the latter by the logarithm of a grid's cells */
    LIST_OF(timed_call) calls;
    size_t skipped;
} pace;

/* Counts the grid as skipped if not. */
bool can_afford(pace *self, shape size);
/* Whether grids of about this size still have time for calls from several threads. */
bool can_afford_threads(const pace *self, shape size);
void record_call(pace *self, shape size, double seconds);
