/* The state of a shrink, and the trying of one edit of its best trial. */
#pragma once

#include "running/subject.h"
#include "support/stopwatch.h"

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
