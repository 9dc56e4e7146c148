/* The buffers that a kernel writes its answer to. Before a call, each is filled with a sentinel
 * value that no right answer has. Known ("canary") bytes on both sides reveal a stray write, and an
 * inaccessible guard page catches writes that go further. */
#pragma once

#include "guarded_memory.h"
#include "harness/verdicts/verdict.h"

/* Where a kernel writes its results. A kernel that defines `solve` or `solve_by` writes to
 * `answer`. One that defines `best` or `best_path` writes to `total`, `length` and
 * `answer->path`. */
typedef struct {
    gridpath_answer *answer;
    int64_t *total;
    size_t *length;
} destination;

typedef struct {
    destination to;
    /* Private copies of the answer's `path` and `capacity`, since a kernel may overwrite those. */
    gridpath_position *path;
    size_t capacity;
    guarded_memory pages;
} outputs;

/* Lays out the output buffers and fills them with sentinel values. `capacity` is the room for the
 * path, in positions, or 0 for no path. `self` must start zeroed, and can be reused. */
void poison_outputs(outputs *self, gridpath_goal goal, size_t capacity);

static inline gridpath_answer poisoned_answer(gridpath_goal goal, gridpath_position *path,
                                              size_t capacity) {
    total_value unset = {unset_total(goal)};
    return (gridpath_answer){unset.whole, unset.real, path, capacity, SIZE_MAX};
}

/* Sets `given->side_effect` if the kernel wrote to the canary bytes around any output. */
void check_margins(const outputs *self, answer *given);
