/* What follows from a problem's rules alone. */
#pragma once

#include <gridpath.h>
#include <stdbool.h>

typedef struct {
    const gridpath_move *items;
    size_t count;
} move_list;

/* The moves from the even rows (parity 0), or from the odd ones. */
static inline move_list moves_of(const gridpath_rules *rules, size_t parity) {
    return parity && rules->odd_move_count ? (move_list){rules->odd_moves, rules->odd_move_count}
                                           : (move_list){rules->moves, rules->move_count};
}

/* Whether every move leads to a later cell, when the grid is read by rows or by columns. */
bool gridpath_leads_forward(const gridpath_rules *rules, bool by_columns);
