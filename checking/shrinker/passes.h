/* The shrinker's passes. Each tries many edits of the best trial, and keeps those that fail alike.
 */
#pragma once

#include "checking/subject.h"

typedef struct {
    subject *tested;
    trial *best;
    verdict *outcome; /* of `best` */
    double deadline, pass_deadline;
    size_t tries; /* runs of each candidate; more than one if the failure comes and goes */
    rng random;
} shrinker;

/* Repeats the passes until none gains or the time is up. Without `search` it only takes away. */
void shrink_for(shrinker *self, double seconds, bool search);
