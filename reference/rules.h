/* The moves of the named problems, as they are stated. */
#pragma once

#include "reference.h"

typedef struct {
    long row, col;
} spot;

enum { MAX_MOVES = 3 };

typedef struct {
    int count;
    spot by[MAX_MOVES];
} move_list;

static inline const move_list *moves_from(const gridpath_task *task, spot from) {
    static const move_list maze = {3, {{0, 1}, {1, 0}, {1, 1}}};
    static const move_list honeycomb[2] = {{2, {{0, 1}, {1, 0}}}, {2, {{0, 1}, {1, 1}}}};
    static const move_list goldmine = {3, {{-1, 1}, {0, 1}, {1, 1}}};
    static const move_list lattice = {2, {{0, 1}, {1, 0}}};
    static const move_list seam = {3, {{1, -1}, {1, 0}, {1, 1}}};
    switch (task->problem) {
    case GRIDPATH_MAZE:
        return &maze;
    case GRIDPATH_HONEYCOMB:
        return &honeycomb[from.row & 1];
    case GRIDPATH_GOLDMINE:
        return &goldmine;
    case GRIDPATH_LATTICE:
        return &lattice;
    default:
        return &seam;
    }
}
