/* Global and local alignment with affine gaps, by Gotoh's recurrence. It uses the same interface as
 * a user's reference. A gap of L symbols subtracts gap_open + L * gap_extend. */
#include "sequences.h"

static int match, mismatch, gap_open, gap_extend, free_start, free_end;

#define IMPOSSIBLE (INT64_MIN / 2)

/* The byte that is kept for each cell, for traceback:
 *
 *     STEP_BITS        the last alignment_step of the best alignment that ends at the cell
 *     X_GAP_IS_LONGER  set if the best one whose last step consumes only x has 2 or more
 *                      such steps at its end
 *     Y_GAP_IS_LONGER  the same for y */
enum { STEP_BITS = 3, X_GAP_IS_LONGER = 4, Y_GAP_IS_LONGER = 8 };

typedef struct {
    int64_t best;     /* the best score of an alignment that ends at this point */
    int64_t by_x_gap; /* the best such score whose last step consumes only x */
} scores;

typedef struct {
    const gridpath_task *task;
    bool is_local;
    scores *row;
    uint8_t *steps; /* NULL if no path is wanted */
    int64_t top;    /* the best final score so far, which is at (end_i, end_j) */
    size_t end_i, end_j;
} table;

static int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* Advances self->row, in place, from row i - 1 of the table to row i. */
static void next_row(table *self, size_t i) {
    const gridpath_pair pair = *(const gridpath_pair *)self->task->cells;
    const size_t cols = self->task->cols;
    const int64_t extend = gap_extend, open = gap_open + extend, penalty = mismatch,
                  swing = match + penalty, floor = self->is_local ? 0 : IMPOSSIBLE;
    scores *row = self->row;
    uint8_t *steps = self->steps ? self->steps + i * (cols + 1) : NULL;
    int64_t diagonal = row[0].best, by_y_gap = IMPOSSIBLE;
    int64_t left = row[0].best = greater(floor, -gap_open - (int64_t)i * extend);
    for (size_t j = 1; j <= cols; j++) {
        const int64_t above = row[j].best;
        const int64_t in_both = diagonal - penalty + swing * are_equal(&pair, i - 1, j - 1);
        const int64_t by_x_gap = greater(above - open, row[j].by_x_gap - extend);
        by_y_gap = greater(left - open, by_y_gap - extend);
        const int64_t best = greater(greater(greater(in_both, floor), by_x_gap), by_y_gap);
        if (steps)
            steps[j] = (uint8_t)((best == floor      ? NO_STEP
                                  : best == in_both  ? STEP_IN_BOTH
                                  : best == by_x_gap ? STEP_IN_X
                                                     : STEP_IN_Y) |
                                 (by_x_gap > above - open ? X_GAP_IS_LONGER : 0) |
                                 (by_y_gap > left - open ? Y_GAP_IS_LONGER : 0));
        row[j] = (scores){best, by_x_gap};
        diagonal = above;
        left = best;
    }
}

/* Updates the best final score with the scores of row i, from column `first` on. */
static void offer_ends(table *self, size_t i, size_t first) {
    for (size_t j = first; j <= self->task->cols; j++) {
        if (self->row[j].best > self->top) {
            self->top = self->row[j].best;
            self->end_i = i;
            self->end_j = j;
        }
    }
}

static void trace_back(const table *self, gridpath_answer *answer) {
    size_t i = self->end_i, j = self->end_j;
    int gap = NO_STEP; /* the direction of the gap being traced, if any */
    add_point(answer, i, j);
    while (self->is_local ? i > 0 && j > 0 : i > 0 || (j > 0 && !free_start)) {
        const int byte = self->steps[i * (self->task->cols + 1) + j];
        const int step = i == 0           ? STEP_IN_Y
                         : j == 0         ? STEP_IN_X
                         : gap != NO_STEP ? gap
                                          : byte & STEP_BITS;
        if (step == NO_STEP)
            break;
        const bool goes_on = (step == STEP_IN_X && byte & X_GAP_IS_LONGER) ||
                             (step == STEP_IN_Y && byte & Y_GAP_IS_LONGER);
        gap = goes_on ? step : NO_STEP;
        i -= step != STEP_IN_Y;
        j -= step != STEP_IN_X;
        add_point(answer, i, j);
    }
    reverse_path(answer);
}

static void fill(table *self) {
    const gridpath_task *task = self->task;
    for (size_t j = 0; j <= task->cols; j++) {
        const bool costs_nothing = j == 0 || self->is_local || free_start;
        self->row[j] =
            (scores){costs_nothing ? 0 : -gap_open - (int64_t)j * gap_extend, IMPOSSIBLE};
    }
    for (size_t i = 0; i <= task->rows; i++) {
        if (i > 0)
            next_row(self, i);
        if (self->is_local || i == task->rows)
            offer_ends(self, i, self->is_local || free_end ? 0 : task->cols);
    }
}

static gridpath_status align(const gridpath_task *task, bool is_local, gridpath_answer *answer) {
    table self = {task, is_local, calloc(task->cols + 1, sizeof(scores)),
                  answer->path ? calloc(task->rows + 1, task->cols + 1) : NULL, .top = IMPOSSIBLE};
    const bool has_memory = self.row && (self.steps || !answer->path);
    if (has_memory) {
        fill(&self);
        answer->total = self.top;
        answer->length = 0;
        if (answer->path && (!is_local || self.top > 0))
            trace_back(&self, answer);
    }
    free(self.row);
    free(self.steps);
    return has_memory ? GRIDPATH_OK : GRIDPATH_NO_MEMORY;
}

/* Returns the score of the path's steps from `first` to `last`. */
static int64_t score_steps(const gridpath_task *task, free_ends ends,
                           const gridpath_position *first, const gridpath_position *last) {
    int64_t total = 0;
    alignment_step previous = NO_STEP;
    for (const gridpath_position *from = first; from < last; from++) {
        const alignment_step step = step_between(from[0], from[1]);
        if (step == STEP_IN_BOTH)
            total += are_equal(task->cells, from->row, from->col) ? match : -mismatch;
        else if (step == STEP_IN_X || !is_free(task, ends, from->row))
            total -= gap_extend + (step == previous ? 0 : gap_open);
        previous = step;
    }
    return total;
}

static gridpath_status solve_global(const gridpath_task *task, gridpath_answer *answer,
                                    void *state) {
    (void)state;
    return align(task, false, answer);
}

static const char *score_global(const gridpath_task *task, const gridpath_rules *rules,
                                gridpath_answer *answer) {
    (void)rules;
    const free_ends ends = {free_start, free_end};
    const char *error = global_path_error(task, ends, answer);
    answer->total = error || answer->length == 0
                        ? 0
                        : score_steps(task, ends, answer->path, answer->path + answer->length - 1);
    return error;
}

static gridpath_status solve_local(const gridpath_task *task, gridpath_answer *answer,
                                   void *state) {
    (void)state;
    return align(task, true, answer);
}

static const char *score_local(const gridpath_task *task, const gridpath_rules *rules,
                               gridpath_answer *answer) {
    (void)rules;
    const char *error = steps_error(task, answer);
    answer->total = 0;
    if (error || answer->length == 0)
        return error;
    /* Some libraries write the symbols around a local alignment as gaps. Skip those leading and
     * trailing gaps, so that they cost nothing. */
    const gridpath_position *first = answer->path, *last = first + answer->length - 1;
    while (first < last && step_between(first[0], first[1]) != STEP_IN_BOTH)
        first++;
    while (first < last && step_between(last[-1], last[0]) != STEP_IN_BOTH)
        last--;
    answer->total = score_steps(task, (free_ends){false, false}, first, last);
    return NULL;
}

#define SCORE_PARAMS                                                                               \
    GRIDPATH_PARAM(match, 0, MOST_COST, 2), GRIDPATH_PARAM(mismatch, 0, MOST_COST, 4),             \
        GRIDPATH_PARAM(gap_open, 0, MOST_COST, 4), GRIDPATH_PARAM(gap_extend, 0, MOST_COST, 2)

const gridpath_kernel needleman_wunsch_reference = {
    .name = "reference",
    .problem = GRIDPATH_NEEDLEMAN_WUNSCH,
    .solve = solve_global,
    .gives = GRIDPATH_GIVES_TOTAL | GRIDPATH_GIVES_PATH,
    .alphabet = "ACGT",
    .params = {SCORE_PARAMS, GRIDPATH_PARAM(free_start, 0, 1, 0),
               GRIDPATH_PARAM(free_end, 0, 1, 0)},
    .score_path = score_global};

const gridpath_kernel smith_waterman_reference = {.name = "reference",
                                                  .problem = GRIDPATH_SMITH_WATERMAN,
                                                  .solve = solve_local,
                                                  .gives =
                                                      GRIDPATH_GIVES_TOTAL | GRIDPATH_GIVES_PATH,
                                                  .alphabet = "ACGT",
                                                  .params = {SCORE_PARAMS},
                                                  .score_path = score_local};
