/* Each cell that a path reaches offers its total to the cells that it can move to. */
#include "statement.h"

#include <stdlib.h>

/* Totals here are signed so that greater is better, and biased so that 0 is below them all. A
 * table of zeros is then one in which nothing has been reached. */
#define BIAS ((int64_t)1 << 62)

typedef struct {
    gridpath_task task;
    gridpath_rules rules;
    int64_t sign;
    int64_t *before; /* the best total up to, but without, each cell */
    int64_t best;    /* of the paths that have ended */
    spot end;
} table;

static inline int64_t *before(const table *self, spot at) {
    return &self->before[(size_t)at.row * self->task.cols + (size_t)at.col];
}

/* The best total up to and with a cell, or 0. */
static inline int64_t after(const table *self, spot at) {
    if (*before(self, at) == 0 || is_wall(&self->task, &self->rules, at))
        return 0;
    return *before(self, at) + self->sign * value_at(&self->task, at);
}

static inline void offer(const table *self, spot to, int64_t total) {
    int64_t *known = before(self, to);
    *known = total > *known ? total : *known;
}

static inline void visit(table *self, spot at) {
    if (is_start(&self->rules, at))
        offer(self, at, BIAS);
    int64_t total = after(self, at);
    if (total == 0)
        return;
    if (is_end(&self->task, &self->rules, at) && total > self->best) {
        self->best = total;
        self->end = at;
    }
    move_list moves = moves_from_row(&self->rules, at.row);
    for (size_t i = 0; i < moves.count; i++)
        if (is_inside(&self->task, moved(at, moves.by[i])))
            offer(self, moved(at, moves.by[i]), total);
}

/* Whether every move leads to a cell that comes later when the grid is read row by row. */
static bool rows_are_in_order(const gridpath_rules *rules) {
    for (long row = 0; row < 2; row++) {
        move_list moves = moves_from_row(rules, row);
        for (size_t i = 0; i < moves.count; i++)
            if (moves.by[i].down * (2 * GRIDPATH_MAX_REACH + 1) + moves.by[i].right < 0)
                return false;
    }
    return true;
}

/* Moves `at` back to a cell whose offer it took. False if there is none: the path starts here. */
static bool step_back(const table *self, spot *at) {
    for (long row = 0; row < 2; row++) {
        move_list moves = moves_from_row(&self->rules, row);
        for (size_t i = moves.count; i-- > 0;) {
            spot from = {at->row - moves.by[i].down, at->col - moves.by[i].right};
            if (is_inside(&self->task, from) && from.row % 2 == row &&
                after(self, from) == *before(self, *at)) {
                *at = from;
                return true;
            }
        }
    }
    return false;
}

static gridpath_status trace_back(const table *self, gridpath_answer *answer) {
    size_t length = 1;
    for (spot at = self->end; step_back(self, &at);)
        length++;
    if (length > answer->capacity)
        return GRIDPATH_INVALID;
    answer->length = length;
    for (spot at = self->end; length-- > 0; step_back(self, &at))
        answer->path[length] = (gridpath_position){(uint32_t)at.row, (uint32_t)at.col};
    return GRIDPATH_OK;
}

gridpath_status reference_best(const gridpath_task *task, const gridpath_rules *rules,
                               gridpath_answer *answer) {
    table self = {.task = *task, .rules = *rules, .sign = task->goal == GRIDPATH_MAX ? 1 : -1};
    self.before = calloc(task->rows * task->cols, sizeof *self.before);
    if (!self.before)
        return GRIDPATH_NO_MEMORY;

    bool by_rows = rows_are_in_order(rules);
    for (long outer = 0; outer < (long)(by_rows ? self.task.rows : self.task.cols); outer++)
        for (long inner = 0; inner < (long)(by_rows ? self.task.cols : self.task.rows); inner++)
            visit(&self, by_rows ? (spot){outer, inner} : (spot){inner, outer});

    gridpath_status status = self.best ? GRIDPATH_OK : GRIDPATH_NO_PATH;
    if (status == GRIDPATH_OK && answer->path)
        status = trace_back(&self, answer);
    if (status == GRIDPATH_OK)
        answer->total = self.sign * (self.best - BIAS);
    free(self.before);
    return status;
}
