/* The state of a shrink, and the trying of one edit of its best trial. */
#pragma once

#include "running/subject.h"

typedef struct {
    subject *tested;
    trial *best;
    verdict *outcome; /* of `best` */
    double deadline, pass_deadline;
    size_t tries; /* runs of each candidate; more than one if the failure comes and goes */
    rng random;
} shrinker;

bool has_time(const shrinker *self);

/* A pass gets a share of the time that is left, so that a slow subject still meets them all. */
void begin_pass(shrinker *self, double share);

/* Both take the candidate, and make it the best trial if it fails alike. */
bool adopt(shrinker *self, trial candidate);
bool adopt_grid(shrinker *self, size_t which, grid cells);

const grid *grid_at(const shrinker *self, size_t which);

/* The shrinker's passes. Each tries many edits of the best trial, and keeps those that fail alike.
 */

/* Repeats the passes until none gains or the time is up. Without `search` it only takes away. */
void shrink_for(shrinker *self, double seconds, bool search);

/* The passes that change a grid's cells, and leave its shape. */

/* Sets ever shorter runs of cells to `value`, but not those that hold only it and `settled`. */
void set_runs(shrinker *self, size_t which, int32_t value, int32_t settled, size_t max_runs);

/* Towards 0, or else 1, or else a small round number. */
void simplify_cells(shrinker *self, size_t which);

/* With equal cells, a wrong method can look like a wrong way to break ties, and its author then
 * "mends" it by turning > into >=. So a small grid gets distinct cells, if it still fails. */
void remove_ties(shrinker *self, size_t which);
