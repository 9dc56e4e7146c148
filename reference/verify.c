/* Ties are common, so paths are never compared: any legal one with the right total is right. */
#include "rules.h"

static bool is_move(const gridpath_task *task, spot from, spot to) {
    const move_list *moves = moves_from(task, from);
    for (int i = 0; i < moves->count; i++)
        if (from.row + moves->by[i].row == to.row && from.col + moves->by[i].col == to.col)
            return true;
    return false;
}

const char *reference_path_error(const gridpath_task *task, const gridpath_position *path,
                                 size_t length, int64_t total) {
    int64_t collected = 0;
    spot previous = {0, 0};
    if (length == 0)
        return "the path is empty";
    for (size_t i = 0; i < length; i++) {
        spot at = {path[i].row, path[i].col};
        if (!is_inside(task, at))
            return "the path leaves the grid";
        if (i == 0 && !is_start(task, at))
            return "the path starts in the wrong place";
        if (i > 0 && !is_move(task, previous, at))
            return "the path makes an illegal move";
        collected += value_at(task, at);
        previous = at;
    }
    if (!is_end(task, previous))
        return "the path ends in the wrong place";
    return collected == total ? NULL : "the path's cells do not add up to the total";
}
