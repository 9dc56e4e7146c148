/* Helpers for the sequence-alignment references: reading symbols, and checking and building
 * paths. */
#pragma once

#include "reference.h"

#include <stdlib.h>

/* Returns the symbol at `index` in `symbols`, which is the pair's sequence x or y. */
static inline int32_t symbol_at(const gridpath_pair *pair, const void *symbols, size_t index) {
    return pair->type == GRIDPATH_U8 ? ((const uint8_t *)symbols)[index]
                                     : ((const int32_t *)symbols)[index];
}

static inline bool are_equal(const gridpath_pair *pair, size_t i, size_t j) {
    return symbol_at(pair, pair->x, i) == symbol_at(pair, pair->y, j);
}

typedef enum { STEP_IN_BOTH, STEP_IN_X, STEP_IN_Y, NO_STEP } alignment_step;

static inline alignment_step step_between(gridpath_position from, gridpath_position to) {
    const uint32_t down = to.row - from.row, right = to.col - from.col;
    return down == 1 && right == 1   ? STEP_IN_BOTH
           : down == 1 && right == 0 ? STEP_IN_X
           : down == 0 && right == 1 ? STEP_IN_Y
                                     : NO_STEP;
}

/* Returns NULL if the path stays within both sequences and takes only legal steps, or else a
 * message. */
static inline const char *steps_error(const gridpath_task *task, const gridpath_answer *answer) {
    for (size_t k = 0; k < answer->length; k++) {
        if (answer->path[k].row > task->rows || answer->path[k].col > task->cols)
            return "the path goes past the end of a sequence";
        if (k > 0 && step_between(answer->path[k - 1], answer->path[k]) == NO_STEP)
            return "a step of the path does not add (1, 1), (1, 0) or (0, 1)";
    }
    return NULL;
}

/* Whether skipping the start of y, and the end of y, costs nothing (semi-global alignment). */
typedef struct {
    bool before, after;
} free_ends;

/* Returns whether skipping symbols of y costs nothing, once i symbols of x have been consumed. */
static inline bool is_free(const gridpath_task *task, free_ends ends, size_t i) {
    return (ends.before && i == 0) || (ends.after && i == task->rows);
}

/* Returns NULL if the path aligns all of x with all of y, apart from any start or end of y that
 * `ends` lets it skip. Otherwise returns a message that says what is wrong. */
static inline const char *global_path_error(const gridpath_task *task, free_ends ends,
                                            const gridpath_answer *answer) {
    if (answer->length == 0)
        return task->rows == 0 && (task->cols == 0 || is_free(task, ends, 0)) ? NULL
                                                                              : "the path is empty";
    const gridpath_position first = answer->path[0], last = answer->path[answer->length - 1];
    if (first.row != 0 || (first.col != 0 && !is_free(task, ends, 0)))
        return "the path does not start where the sequences do";
    if (last.row != task->rows || (last.col != task->cols && !is_free(task, ends, task->rows)))
        return "the path does not end where the sequences do";
    return steps_error(task, answer);
}

/* Appends (i, j) to the path. A traceback adds points from the end to the start, and then calls
 * reverse_path(). */
static inline void add_point(gridpath_answer *answer, size_t i, size_t j) {
    answer->path[answer->length++] = (gridpath_position){(uint32_t)i, (uint32_t)j};
}

static inline void reverse_path(gridpath_answer *answer) {
    for (size_t k = 0; k < answer->length / 2; k++) {
        const gridpath_position first = answer->path[k];
        answer->path[k] = answer->path[answer->length - 1 - k];
        answer->path[answer->length - 1 - k] = first;
    }
}

#define MOST_COST (1 << 20)
