#include "rules.h"

typedef struct {
    bool found;
    int64_t total;
} best_so_far;

/* NOLINTNEXTLINE(misc-no-recursion) */
static void walk(const gridpath_task *task, spot at, int64_t collected, best_so_far *best) {
    if (!is_inside(task, at))
        return;
    collected += value_at(task, at);
    if (is_end(task, at) && (!best->found || beats(task, collected, best->total)))
        *best = (best_so_far){true, collected};
    const move_list *moves = moves_from(task, at);
    for (int i = 0; i < moves->count; i++)
        walk(task, moved(at, moves->by[i]), collected, best);
}

gridpath_status reference_enumerate(const gridpath_task *task, int64_t *total) {
    best_so_far best = {false, 0};
    for (spot at = {0, 0}; at.row < (long)task->rows; at.row++)
        for (at.col = 0; at.col < (long)task->cols; at.col++)
            if (is_start(task, at))
                walk(task, at, 0, &best);
    *total = best.total;
    return best.found ? GRIDPATH_OK : GRIDPATH_NO_PATH;
}
