/* The main reference solver for grids. It fills a table of every cell, working forward: each cell
 * that a path reaches offers its total to the cells that it can move to. The kernels work the other
 * way, by looking back at a cell's sources. */
#include "statement.h"

#include <stdlib.h>
#include <string.h>

/* A rank encodes a total so that the better total always has the greater rank, whatever the goal
 * and the cell type. Rank 0 is below every total and means "not reached", so calloc() gives an
 * empty table. NOTHING is the rank of the total 0, which a path has before its first cell. */
typedef uint64_t rank;
#define NOTHING ((rank)1 << 63)

typedef struct {
    gridpath_task task;
    gridpath_rules rules;
    int64_t sign;
    rank *before; /* for each cell, the best total of a path just before it enters the cell */
    rank best;    /* the best total of a complete path so far, which ends at `end` */
    spot end;
} table;

/* Returns a total's rank, an integer that is greater for a better total. A floating-point total is
 * ranked by the bits of its magnitude, with its sign applied. That works because non-negative
 * doubles are in the same order as their bits read as integers. */
static inline rank rank_of(const table *self, path_total total) {
    double magnitude = fabs(total.real);
    int64_t bits = 0;
    memcpy(&bits, &magnitude, sizeof bits);
    return NOTHING + (rank)(self->sign * (total.whole + (total.real < 0 ? -bits : bits)));
}

static inline path_total total_of(const table *self, rank ranked) {
    int64_t value = self->sign * (int64_t)(ranked - NOTHING), bits = value < 0 ? -value : value;
    double magnitude = 0;
    memcpy(&magnitude, &bits, sizeof bits);
    return has_real_cells(&self->task) ? (path_total){0, value < 0 ? -magnitude : magnitude}
                                       : (path_total){value, 0};
}

static inline rank *before(const table *self, spot at) {
    return &self->before[(size_t)at.row * self->task.cols + (size_t)at.col];
}

/* Returns the rank of the best total up to and including this cell, or 0 if no path can enter
 * it. */
static inline rank after(const table *self, spot at) {
    if (*before(self, at) == 0 || !is_open(&self->task, &self->rules, at) ||
        is_wall(&self->task, &self->rules, at))
        return 0;
    if (!has_real_cells(&self->task))
        return *before(self, at) + (rank)(self->sign * (int64_t)value_at(&self->task, at));
    path_total total = with_cell(&self->task, total_of(self, *before(self, at)), at);
    bool closed = is_bad(&self->task, at) || total.real == -winning_infinity(&self->task);
    return closed ? 0 : rank_of(self, total);
}

static inline void offer(const table *self, spot to, rank total) {
    rank *known = before(self, to);
    *known = total > *known ? total : *known;
}

static inline void visit(table *self, spot at) {
    if (is_start(&self->rules, at))
        offer(self, at, NOTHING);
    rank total = after(self, at);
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

/* Moves `at` back to the cell that its best total came from. Returns false if there is none, which
 * means that the path starts here. */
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

/* Returns GRIDPATH_INVALID if some path could use a bad cell: a NaN, or an infinity that beats
 * every total. It solves a second grid, without walls, that has 1 for each bad cell and 0 for the
 * others. The greatest total of that grid is positive exactly if such a path exists. */
/* NOLINTNEXTLINE(misc-no-recursion): it recurses once */
static gridpath_status check_cells(const gridpath_task *task, const gridpath_rules *rules) {
    uint8_t *marks = NULL;
    for (spot at = {0, 0}; at.row < (long)task->rows; at.row++)
        for (at.col = 0; at.col < (long)task->cols; at.col++) {
            if (!is_bad(task, at))
                continue;
            marks = marks ? marks : calloc(task->rows, task->cols);
            if (!marks)
                return GRIDPATH_NO_MEMORY;
            marks[(size_t)at.row * task->cols + (size_t)at.col] = 1;
        }
    if (!marks)
        return GRIDPATH_OK;
    gridpath_task marked = {
        task->problem, GRIDPATH_MAX, GRIDPATH_U8, marks, task->rows, task->cols, 0};
    gridpath_rules open = *rules;
    open.has_wall = 0;
    gridpath_answer most = {0};
    gridpath_status status = reference_best(&marked, &open, &most);
    free(marks);
    return status == GRIDPATH_OK && most.total > 0 ? GRIDPATH_INVALID : status;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
gridpath_status reference_best(const gridpath_task *task, const gridpath_rules *rules,
                               gridpath_answer *answer) {
    if (task->type == GRIDPATH_PAIR) {
        gridpath_task stored = {0};
        gridpath_status status = reference_store_pair(task, &stored);
        status = status == GRIDPATH_OK ? reference_best(&stored, rules, answer) : status;
        free((void *)stored.cells);
        return status;
    }
    gridpath_status status = has_real_cells(task) ? check_cells(task, rules) : GRIDPATH_OK;
    if (status != GRIDPATH_OK)
        return status;
    table self = {.task = *task, .rules = *rules, .sign = task->goal == GRIDPATH_MAX ? 1 : -1};
    self.before = calloc(task->rows * task->cols, sizeof *self.before);
    if (!self.before)
        return GRIDPATH_NO_MEMORY;

    bool by_rows = rows_are_in_order(rules);
    for (long outer = 0; outer < (long)(by_rows ? self.task.rows : self.task.cols); outer++)
        for (long inner = 0; inner < (long)(by_rows ? self.task.cols : self.task.rows); inner++)
            visit(&self, by_rows ? (spot){outer, inner} : (spot){inner, outer});

    path_total best = total_of(&self, self.best ? self.best : NOTHING);
    status = !self.best ? GRIDPATH_NO_PATH : isinf(best.real) ? GRIDPATH_INVALID : GRIDPATH_OK;
    if (status == GRIDPATH_OK && answer->path)
        status = trace_back(&self, answer);
    if (status == GRIDPATH_OK)
        report_total(task, best, answer);
    free(self.before);
    return status;
}
