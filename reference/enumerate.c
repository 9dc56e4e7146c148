/* Finds the best total of a tiny grid by walking every path. */
#include "statement.h"

typedef struct {
    const gridpath_task *task;
    const gridpath_rules *rules;
    bool found, invalid;
    path_total best;
} search;

typedef struct {
    path_total total;
    bool met_wall, met_bad_cell;
} walked;

/* Adds the cell `at` to a path, and then tries every move from there. With floating-point cells the
 * walk continues through walls (blocked cells), to look for bad cells behind them. A bad cell is a
 * NaN, or an infinity that beats every total, and makes the input invalid. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void walk(search *self, spot at, walked collected) {
    if (!is_open(self->task, self->rules, at))
        return;
    collected.total = with_cell(self->task, collected.total, at);
    collected.met_bad_cell |= is_bad(self->task, at);
    collected.met_wall |= is_wall(self->task, self->rules, at) ||
                          collected.total.real == -winning_infinity(self->task);
    if (collected.met_wall && !has_real_cells(self->task))
        return;
    if (is_end(self->task, self->rules, at)) {
        self->invalid |= collected.met_bad_cell;
        if (!collected.met_wall &&
            (!self->found || beats(self->task, collected.total, self->best))) {
            self->found = true;
            self->best = collected.total;
        }
    }
    move_list moves = moves_from_row(self->rules, at.row);
    for (size_t i = 0; i < moves.count; i++)
        walk(self, moved(at, moves.by[i]), collected);
}

gridpath_status reference_best_by_enumeration(const gridpath_task *task,
                                              const gridpath_rules *rules,
                                              gridpath_answer *answer) {
    search self = {.task = task, .rules = rules};
    for (spot at = {0, 0}; at.row < (long)task->rows; at.row++)
        for (at.col = 0; at.col < (long)task->cols; at.col++)
            if (is_start(rules, at))
                walk(&self, at, (walked){.met_wall = false});
    if (self.invalid || isinf(self.best.real))
        return GRIDPATH_INVALID;
    if (!self.found)
        return GRIDPATH_NO_PATH;
    report_total(task, self.best, answer);
    return GRIDPATH_OK;
}
