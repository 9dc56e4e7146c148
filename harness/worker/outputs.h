/* The places that a kernel writes its answer to. Each starts as a value that no right answer has,
 * and lies between margins that show a stray write. A guard page stops one that goes further. */
#pragma once

#include "guarded_memory.h"
#include "judging/verdict.h"

typedef struct {
    int64_t *total;
    size_t *length;
    gridpath_position *path;
    size_t capacity; /* of the path */
    guarded_memory pages;
} outputs;

/* Lays them out for a task, and poisons them. `self` starts as zeros, and can be used again. */
void poison_outputs(outputs *self, const gridpath_task *task, bool with_path);

/* Sets the answer's side effect if a margin has been written to. */
void check_margins(const outputs *self, answer *given);
