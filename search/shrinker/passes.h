/* The internals of the shrinker, which makes a failing input smaller. Each pass proposes one kind
 * of simpler input, called a candidate. A candidate is kept only if it fails with the same kind of
 * fault as `best`, the smallest failing input so far. An input may have several grids, one per
 * call, and `which` is the index of one of them. */
#pragma once

#include "harness/subjects/subject.h"

typedef struct {
    subject *tested;
    trial *best;
    verdict *outcome; /* how `best` fails */
    double deadline, pass_deadline;
    size_t tries; /* how often to run each candidate; above 1 if the failure is intermittent */
    rng random;
    /* A parameter of the kernel that must stay near the right answer for the failure to occur, such
     * as a cutoff for giving up early; or NULL. Shrinking changes the right answer, so in each
     * candidate this parameter is set to the new right answer plus `distance`. */
    const param *follower;
    double distance;
} shrinker;

bool has_time(const shrinker *self);

/* Gives the next pass a share of the remaining time, so that every pass gets to run even if the
 * code under test is slow. */
void begin_pass(shrinker *self, double share);

/* Both functions (candidates.c) run a candidate. For `adopt_grid`, that is `best` with grid `which`
 * replaced by `cells`. If it fails with the same kind of fault, it becomes `best` and they return
 * true. Otherwise they free it. */
bool adopt(shrinker *self, trial candidate);
bool adopt_grid(shrinker *self, size_t which, grid cells);

const grid *grid_at(const shrinker *self, size_t which);

/* passes.c: the main loop, and the passes that reduce calls, shapes, bands and layouts. */

/* Repeats the passes until the input stops shrinking or the time is up. With `search`, it also
 * tries new grids and extreme values, which may fail at a smaller size. */
void shrink_for(shrinker *self, double seconds, bool search);

/* cell_passes.c: the passes that change a grid's cells but keep its shape. */

/* Tries setting runs of consecutive cells to `value`: first the whole grid, and then ever shorter
 * runs, until the grid would split into more than about `max_runs`. `settled` is a value that is
 * already simple enough: a run is skipped if each of its cells equals `value` or `settled`. */
void set_runs(shrinker *self, size_t which, int32_t value, int32_t settled, size_t max_runs);

/* Tries replacing each cell with 0, or else 1, or else a smaller or rounder number. */
void simplify_cells(shrinker *self, size_t which);

/* Makes all the cells of a small grid distinct, if the input then still fails. With equal cells, a
 * wrong algorithm can look in the report as if it only broke a tie wrongly. An input of two series
 * is left alone, since its cells are distances between their values, and distinct values do not
 * give distinct distances. */
void remove_ties(shrinker *self, size_t which);
