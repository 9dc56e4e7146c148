/* Valid rules of every kind, the named problems' among them. */
#pragma once

#include "support/random.h"

#include <gridpath.h>
#include <stdbool.h>

static inline bool one_in(rng *random, size_t count) {
    return random_below(random, count) == 0;
}

static inline uint32_t random_moves(rng *random, bool by_columns, gridpath_move *moves) {
    int32_t reach = one_in(random, 6) ? GRIDPATH_MAX_REACH : one_in(random, 3) ? 2 : 1;
    uint32_t count = 1 + (uint32_t)random_below(random, reach > 2 ? GRIDPATH_MAX_MOVES : 6);
    for (size_t i = 0; i < count; i++) {
        int8_t onward = (int8_t)random_between(random, 0, reach);
        int8_t along = (int8_t)random_between(random, onward ? -reach : 1, reach);
        moves[i] = by_columns ? (gridpath_move){along, onward} : (gridpath_move){onward, along};
    }
    return count;
}

static inline gridpath_rules random_rules(rng *random) {
    gridpath_rules rules = {.start = (gridpath_start)random_below(random, 3)};
    rules.end = (gridpath_end)random_below(random, 3);
    bool by_columns = one_in(random, 2);
    rules.move_count = random_moves(random, by_columns, rules.moves);
    if (one_in(random, 3))
        rules.odd_move_count = random_moves(random, by_columns, rules.odd_moves);
    const gridpath_rules *named =
        gridpath_problem_rules((gridpath_problem)random_below(random, GRIDPATH_CUSTOM));
    rules = named && one_in(random, 5) ? *named : rules;
    rules.listed_ties = one_in(random, 8);
    rules.has_band = one_in(random, 4);
    rules.band = one_in(random, 2) ? 0 : (uint32_t)random_below(random, 4);
    return rules;
}
