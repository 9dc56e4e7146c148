/* The places that a kernel writes its answer to. Each starts as a value that no right answer has,
 * and lies between margins that show a stray write. A guard page stops one that goes further. */
#pragma once

#include "guarded_memory.h"
#include "harness/verdicts/verdict.h"

/* A `solve` writes to `answer`. `best` and `best_path` write to `total`, `length` and the answer's
 * path. */
typedef struct {
    gridpath_answer *answer;
    int64_t *total;
    size_t *length;
} destination;

typedef struct {
    destination to;
    /* Our own `path` and `capacity`: a kernel may overwrite the answer's. */
    gridpath_position *path;
    size_t capacity;
    guarded_memory pages;
} outputs;

/* Lays out the outputs and fills them with their unset values. There is no path if `capacity` is 0.
 * `self` must start zeroed, and can be reused. */
void poison_outputs(outputs *self, gridpath_goal goal, size_t capacity);

static inline gridpath_answer poisoned_answer(gridpath_goal goal, gridpath_position *path,
                                              size_t capacity) {
    total_value unset = {unset_total(goal)};
    return (gridpath_answer){unset.whole, unset.real, path, capacity, SIZE_MAX};
}

/* Sets the answer's side effect if a margin has been written to. */
void check_margins(const outputs *self, answer *given);
