/* The reference for CTC forced alignment. It finds the best-scoring "labelling": one class for each
 * frame, such that merging repeats and dropping blanks leaves the given labels. It uses the same
 * interface as a user's reference.
 *
 * A labelling passes through states. State 2k is the blank before label k, and state 2k + 1 is that
 * label. The last state is the blank after all of them. */
#include "reference.h"

#include <math.h>
#include <stdlib.h>

enum { BLANK = 0 };

static double score_of(const gridpath_pair *pair, size_t frame, size_t class) {
    const size_t index = frame * pair->dims + class;
    return pair->type == GRIDPATH_F32 ? ((const float *)pair->x)[index]
                                      : ((const double *)pair->x)[index];
}

static uint32_t class_of(const gridpath_pair *pair, size_t state) {
    return state % 2 ? (uint32_t)((const int32_t *)pair->y)[state / 2] : BLANK;
}

/* Advances `totals`, the best score of each state, by one frame, in place. `advances` is NULL, or
 * receives for each state how many states back its best predecessor is: 0, 1 or 2. */
static void next_frame(const gridpath_pair *pair, size_t frame, size_t states, double *totals,
                       uint8_t *advances) {
    for (size_t state = states; state-- > 0;) {
        /* The blank between two labels may be skipped only if they differ. */
        const bool may_skip = state >= 2 && class_of(pair, state) != class_of(pair, state - 2);
        size_t advance = state >= 1 && totals[state - 1] > totals[state];
        if (may_skip && totals[state - 2] > totals[state - advance])
            advance = 2;
        totals[state] = totals[state - advance] + score_of(pair, frame, class_of(pair, state));
        if (advances)
            advances[state] = (uint8_t)advance;
    }
}

static gridpath_status align(const gridpath_task *task, double *totals, uint8_t *advances,
                             gridpath_answer *answer) {
    const size_t states = 2 * task->cols + 1;
    /* Before the first frame, only state 0 is reachable. */
    for (size_t state = 1; state < states; state++)
        totals[state] = -INFINITY;
    for (size_t frame = 0; frame < task->rows; frame++)
        next_frame(task->cells, frame, states, totals, advances ? advances + frame * states : NULL);
    size_t state = totals[states - 1] > totals[states - 2] ? states - 1 : states - 2;
    if (isinf(totals[state]))
        return GRIDPATH_NO_PATH;
    answer->real_total = totals[state];
    answer->length = advances ? task->rows : 0;
    for (size_t frame = answer->length; frame-- > 0; state -= advances[frame * states + state])
        answer->path[frame] = (gridpath_position){(uint32_t)frame, class_of(task->cells, state)};
    return GRIDPATH_OK;
}

static gridpath_status solve(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    double *totals = calloc(2 * task->cols + 1, sizeof *totals);
    uint8_t *advances = answer->path ? calloc(task->rows, 2 * task->cols + 1) : NULL;
    const gridpath_status status = totals && (advances || !answer->path)
                                       ? align(task, totals, advances, answer)
                                       : GRIDPATH_NO_MEMORY;
    free(totals);
    free(advances);
    return status;
}

static const char *score(const gridpath_task *task, const gridpath_rules *rules,
                         gridpath_answer *answer) {
    (void)rules;
    static const char misspelt[] =
        "merging the labelling's runs and dropping its blanks does not leave the labels";
    const gridpath_pair *pair = task->cells;
    if (answer->length != task->rows)
        return "the labelling does not have one class for each frame";
    size_t spelt = 0;
    answer->real_total = 0;
    for (size_t frame = 0; frame < task->rows; frame++) {
        const gridpath_position at = answer->path[frame];
        if (at.row != frame || at.col >= pair->dims)
            return "path[t] must be frame t with one of the classes";
        const bool starts_label =
            at.col != BLANK && (frame == 0 || at.col != answer->path[frame - 1].col);
        if (starts_label && (spelt == task->cols || at.col != class_of(pair, 2 * spelt + 1)))
            return misspelt;
        spelt += starts_label;
        answer->real_total += score_of(pair, frame, at.col);
    }
    return spelt == task->cols ? NULL : misspelt;
}

const gridpath_kernel ctc_reference = {.name = "reference",
                                       .problem = GRIDPATH_CTC,
                                       .type = GRIDPATH_F32,
                                       .min_cell = -1000,
                                       .solve = solve,
                                       .gives = GRIDPATH_GIVES_TOTAL | GRIDPATH_GIVES_PATH,
                                       .takes = GRIDPATH_TAKES_NO_PATH,
                                       .max_dims = 64,
                                       .score_path = score};
