#include "statement.h"

typedef struct {
    const gridpath_task *task;
    const gridpath_rules *rules;
    bool found;
    int64_t best;
} search;

/* NOLINTNEXTLINE(misc-no-recursion) */
static void walk(search *self, spot at, int64_t collected) {
    if (!is_inside(self->task, at) || is_wall(self->task, self->rules, at))
        return;
    collected += value_at(self->task, at);
    if (is_end(self->task, self->rules, at) &&
        (!self->found || beats(self->task, collected, self->best))) {
        self->found = true;
        self->best = collected;
    }
    move_list moves = moves_from_row(self->rules, at.row);
    for (size_t i = 0; i < moves.count; i++)
        walk(self, moved(at, moves.by[i]), collected);
}

gridpath_status reference_best_by_enumeration(const gridpath_task *task,
                                              const gridpath_rules *rules,
                                              gridpath_answer *answer) {
    search self = {task, rules, false, 0};
    for (spot at = {0, 0}; at.row < (long)task->rows; at.row++)
        for (at.col = 0; at.col < (long)task->cols; at.col++)
            if (is_start(rules, at))
                walk(&self, at, 0);
    if (!self.found)
        return GRIDPATH_NO_PATH;
    answer->total = self.best;
    return GRIDPATH_OK;
}
