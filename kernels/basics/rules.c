/* Validates a caller's rules, and detects rules that match a named problem. */
#include "rules.h"
#include "problems.h"

#include <stdlib.h>
#include <string.h>

bool gridpath_leads_forward(const gridpath_rules *rules, bool by_columns) {
    for (size_t parity = 0; parity < 2; parity++) {
        move_list moves = moves_of(rules, parity);
        for (const gridpath_move *move = moves.items; move < moves.items + moves.count; move++) {
            int onward = by_columns ? move->right : move->down;
            int along = by_columns ? move->down : move->right;
            if (onward < 0 || (onward == 0 && along <= 0))
                return false;
        }
    }
    return true;
}

static const char *moves_error(move_list moves) {
    for (const gridpath_move *move = moves.items; move < moves.items + moves.count; move++) {
        if (abs(move->down) > GRIDPATH_MAX_REACH || abs(move->right) > GRIDPATH_MAX_REACH)
            return "a move goes further than 8 rows or columns";
        if (!move->down && !move->right)
            return "a move stays where it is";
    }
    return NULL;
}

/* Returns how many move lists to examine: 2 if either set of rules has separate moves for odd rows,
 * and otherwise 1. */
static size_t lists_in(const gridpath_rules *a, const gridpath_rules *b) {
    return a->odd_move_count || b->odd_move_count ? 2 : 1;
}

const char *gridpath_rules_error(const gridpath_rules *rules) {
    if (!rules)
        return "there are no rules";
    if (rules->move_count == 0)
        return "there are no moves";
    if (rules->move_count > GRIDPATH_MAX_MOVES || rules->odd_move_count > GRIDPATH_MAX_MOVES)
        return "there are more than 32 moves";
    for (size_t parity = 0; parity < lists_in(rules, rules); parity++)
        if (moves_error(moves_of(rules, parity)))
            return moves_error(moves_of(rules, parity));
    if (!gridpath_leads_forward(rules, false) && !gridpath_leads_forward(rules, true))
        return "the moves must all lead forward by rows, or all by columns, so that no path can "
               "go round in a circle";
    if ((unsigned)rules->start > GRIDPATH_START_LEFT)
        return "the start is not the corner, the top or the left";
    if ((unsigned)rules->end > GRIDPATH_END_RIGHT)
        return "the end is not the corner, the bottom or the right";
    for (size_t i = 0; i < sizeof rules->reserved / sizeof rules->reserved[0]; i++)
        if (rules->reserved[i])
            return "the reserved fields are not zero";
    return NULL;
}

static bool includes(move_list all, move_list some) {
    for (const gridpath_move *wanted = some.items; wanted < some.items + some.count; wanted++) {
        bool found = false;
        for (const gridpath_move *move = all.items; move < all.items + all.count; move++)
            found |= move->down == wanted->down && move->right == wanted->right;
        if (!found)
            return false;
    }
    return true;
}

bool gridpath_same_moves(const gridpath_rules *a, const gridpath_rules *b) {
    if (gridpath_same_order(a, b))
        return true;
    bool same = true;
    for (size_t parity = 0; same && parity < lists_in(a, b); parity++)
        same = includes(moves_of(a, parity), moves_of(b, parity)) &&
               includes(moves_of(b, parity), moves_of(a, parity));
    return same;
}

bool gridpath_same_order(const gridpath_rules *a, const gridpath_rules *b) {
    bool same = true;
    for (size_t parity = 0; same && parity < lists_in(a, b); parity++) {
        move_list one = moves_of(a, parity), other = moves_of(b, parity);
        same = one.count == other.count &&
               memcmp(one.items, other.items, one.count * sizeof *one.items) == 0;
    }
    return same;
}

gridpath_problem gridpath_problem_under_band(const gridpath_rules *rules) {
    for (unsigned problem = 0; !rules->has_wall && problem < PROBLEM_VALUES; problem++) {
        const gridpath_rules *named = &gridpath_named_problems[problem].rules;
        if (!rules->listed_ties == !named->listed_ties && is_named((gridpath_problem)problem) &&
            rules->start == named->start && rules->end == named->end &&
            (rules->listed_ties ? gridpath_same_order : gridpath_same_moves)(rules, named))
            return (gridpath_problem)problem;
    }
    return GRIDPATH_CUSTOM;
}

gridpath_problem gridpath_problem_of(const gridpath_rules *rules) {
    return gridpath_rules_error(rules) || rules->has_band ? GRIDPATH_CUSTOM
                                                          : gridpath_problem_under_band(rules);
}
