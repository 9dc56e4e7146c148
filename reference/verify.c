/* Checks a path against the rules. Ties are common, so a path is never compared with the
 * reference's own. Any legal path that has the best total is right. */
#include "statement.h"

static bool is_move(const gridpath_rules *rules, spot from, spot to) {
    move_list moves = moves_from_row(rules, from.row);
    for (size_t i = 0; i < moves.count; i++)
        if (from.row + moves.by[i].down == to.row && from.col + moves.by[i].right == to.col)
            return true;
    return false;
}

const char *reference_add_path(const gridpath_task *task, const gridpath_rules *rules,
                               const gridpath_position *path, size_t length, gridpath_answer *sum) {
    path_total collected = {0, 0};
    spot previous = {0, 0};
    if (length == 0)
        return "the path is empty";
    for (size_t i = 0; i < length; i++) {
        spot at = {path[i].row, path[i].col};
        if (!is_inside(task, at))
            return "the path leaves the grid";
        if (!is_open(task, rules, at))
            return "the path leaves the band";
        if (i == 0 && !is_start(rules, at))
            return "the path starts in the wrong place";
        if (i > 0 && !is_move(rules, previous, at))
            return "the path makes an illegal move";
        if (is_wall(task, rules, at))
            return "the path enters a wall";
        if (is_bad(task, at))
            return "the path enters a NaN or a winning infinity";
        collected = with_cell(task, collected, at);
        previous = at;
    }
    if (!is_end(task, rules, previous))
        return "the path ends in the wrong place";
    if (isinf(collected.real))
        return "the path's total overflows";
    report_total(task, collected, sum);
    return NULL;
}
