/* Each cell that a path reaches offers its total to the cells that it can move to. */
#include "rules.h"

#include <stdlib.h>

/* How a cell was reached: not at all, as a start, or by the move that arrival_by() encodes. */
enum { NOT_REACHED, STARTED };

typedef struct {
    int64_t *before; /* the best total up to, but without, each cell */
    uint8_t *arrival;
    bool ended;
    spot end;
    int64_t total;
} table;

static uint8_t arrival_by(spot move) {
    return (uint8_t)(2 + (move.row + 1) * 3 + move.col + 1);
}
static spot undoing(int arrival) {
    return (spot){1 - (arrival - 2) / 3, 1 - (arrival - 2) % 3};
}

static size_t index_of(const gridpath_task *task, spot at) {
    return (size_t)at.row * task->cols + (size_t)at.col;
}

static inline void offer(const gridpath_task *task, table *self, spot to, int64_t total,
                         uint8_t arrival) {
    size_t index = index_of(task, to);
    bool wins = (self->arrival[index] == NOT_REACHED) | beats(task, total, self->before[index]);
    self->before[index] = wins ? total : self->before[index];
    self->arrival[index] = wins ? arrival : self->arrival[index];
}

static inline void visit(const gridpath_task *task, table *self, spot at) {
    if (is_start(task, at))
        offer(task, self, at, 0, STARTED);
    if (self->arrival[index_of(task, at)] == NOT_REACHED)
        return;
    int64_t total = self->before[index_of(task, at)] + value_at(task, at);
    if (is_end(task, at) && (!self->ended || beats(task, total, self->total))) {
        self->ended = true;
        self->end = at;
        self->total = total;
    }
    const move_list *moves = moves_from(task, at);
    for (int i = 0; i < moves->count; i++)
        if (is_inside(task, moved(at, moves->by[i])))
            offer(task, self, moved(at, moves->by[i]), total, arrival_by(moves->by[i]));
}

static size_t trace_back(const gridpath_task *task, const table *self, gridpath_position *path) {
    size_t length = 0;
    for (spot at = self->end;; at = moved(at, undoing(self->arrival[index_of(task, at)]))) {
        path[length++] = (gridpath_position){(uint32_t)at.row, (uint32_t)at.col};
        if (self->arrival[index_of(task, at)] == STARTED)
            break;
    }
    for (size_t i = 0; i < length / 2; i++) {
        gridpath_position early = path[i];
        path[i] = path[length - 1 - i];
        path[length - 1 - i] = early;
    }
    return length;
}

gridpath_status reference_solve(const gridpath_task *task, int64_t *total, gridpath_position *path,
                                size_t *length) {
    const gridpath_task own = *task; /* a store to the table cannot alias this copy */
    size_t cells = own.rows * own.cols;
    table self = {.before = calloc(cells, sizeof(int64_t) + 1)};
    if (!self.before)
        return GRIDPATH_NO_MEMORY;
    self.arrival = (uint8_t *)(self.before + cells);

    /* Every move leads to a later cell in this order. */
    bool by_columns = own.problem == GRIDPATH_GOLDMINE;
    for (long outer = 0; outer < (long)(by_columns ? own.cols : own.rows); outer++)
        for (long inner = 0; inner < (long)(by_columns ? own.rows : own.cols); inner++)
            visit(&own, &self, by_columns ? (spot){inner, outer} : (spot){outer, inner});

    *total = self.total;
    if (self.ended && path)
        *length = trace_back(task, &self, path);
    free(self.before);
    return self.ended ? GRIDPATH_OK : GRIDPATH_NO_PATH;
}
