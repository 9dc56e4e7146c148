/* The shrinker's internals: its state, the functions that try one candidate (candidates.c), and the
 * passes that propose candidates. A candidate is kept only if it fails with the same kind of fault
 * as the best trial so far. */
#pragma once

#include "harness/subjects/subject.h"

typedef struct {
    subject *tested;
    trial *best;
    verdict *outcome; /* of `best` */
    double deadline, pass_deadline;
    size_t tries; /* runs of each candidate; more than one if the failure comes and goes */
    rng random;
    /* NULL, or a parameter that each candidate gets at this distance from its right total. */
    const param *follower;
    double distance;
} shrinker;

bool has_time(const shrinker *self);

/* Gives the next pass a share of the remaining time, so that every pass runs even on a slow
 * subject. */
void begin_pass(shrinker *self, double share);

/* Both take ownership of the candidate. If it fails with the same kind of fault, it becomes the
 * best trial and they return true. Otherwise they free it. */
bool adopt(shrinker *self, trial candidate);
bool adopt_grid(shrinker *self, size_t which, grid cells);

const grid *grid_at(const shrinker *self, size_t which);

/* passes.c: the main loop, and the passes that reduce calls, shapes, bands and layouts. */

/* Repeats the passes until the trial stops shrinking or the time is up. With `search`, it also
 * tries fresh grids and extreme cells, which may fail at a smaller size. */
void shrink_for(shrinker *self, double seconds, bool search);

/* cell_passes.c: the passes that change a grid's cells but keep its shape. */

/* Tries setting ever shorter runs of cells to `value`. It skips a run whose cells all equal `value`
 * or `settled` already. */
void set_runs(shrinker *self, size_t which, int32_t value, int32_t settled, size_t max_runs);

/* Moves each cell towards 0, or else 1, or else a small round number. */
void simplify_cells(shrinker *self, size_t which);

/* With equal cells, a wrong method can look like a wrong way to break ties, and its author then
 * "mends" it by turning > into >=. So a small grid gets distinct cells, if it still fails. A
 * grid of several parts is left alone, since distinct values do not make distinct cells there. */
void remove_ties(shrinker *self, size_t which);
