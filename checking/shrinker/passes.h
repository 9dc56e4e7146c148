/* The shrinker's passes. Each tries many edits of the best trial, and keeps those that fail alike.
 */
#pragma once

#include "candidates.h"

/* Repeats the passes until none gains or the time is up. Without `search` it only takes away. */
void shrink_for(shrinker *self, double seconds, bool search);
