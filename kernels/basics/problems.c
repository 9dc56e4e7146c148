#include "problems.h"

/* The rules of each named problem. A move is {down, right}, and the order of the moves breaks ties.
 * It must match the order in which the SIMD kernels prefer a cell's predecessors, so that every
 * kernel returns the same path. */
/* clang-format off */
const named_problem gridpath_named_problems[PROBLEM_VALUES] = {
    [GRIDPATH_MAZE] = {
        "maze", {.move_count = 3, .moves = {{0, 1}, {1, 1}, {1, 0}}},
        .layout = AS_WAVEFRONT | WITH_DIAGONAL},
    [GRIDPATH_HONEYCOMB] = {
        "honeycomb", {.move_count = 2, .moves = {{0, 1}, {1, 0}},
                      .odd_move_count = 2, .odd_moves = {{0, 1}, {1, 1}}},
        .layout = AS_WAVEFRONT | STAGGERED, .most_rows_per_col = 2},
    [GRIDPATH_GOLDMINE] = {
        "goldmine", {.move_count = 3, .moves = {{0, 1}, {1, 1}, {-1, 1}},
                     .start = GRIDPATH_START_LEFT, .end = GRIDPATH_END_RIGHT},
        .layout = AS_FRONT | BY_COLUMNS},
    [GRIDPATH_LATTICE] = {
        "lattice", {.move_count = 2, .moves = {{0, 1}, {1, 0}}},
        .layout = AS_WAVEFRONT},
    [GRIDPATH_SEAM] = {
        "seam", {.move_count = 3, .moves = {{1, 0}, {1, 1}, {1, -1}},
                 .start = GRIDPATH_START_TOP, .end = GRIDPATH_END_BOTTOM},
        .layout = AS_FRONT},
    [GRIDPATH_ALIGNMENT] = {
        "alignment", {.move_count = 2, .moves = {{1, 0}, {1, 1}}},
        .layout = AS_FRONT | FROM_ONE_SIDE, .most_cols_per_row = 1},
    [GRIDPATH_DTW] = {
        "dtw", {.move_count = 3, .moves = {{1, 1}, {0, 1}, {1, 0}}, .listed_ties = 1},
        .layout = AS_WAVEFRONT | WITH_DIAGONAL, .only_least = true},
};
/* clang-format on */

const char *gridpath_problem_name(gridpath_problem problem) {
    return is_named(problem) ? gridpath_named_problems[problem].name : NULL;
}

const gridpath_rules *gridpath_problem_rules(gridpath_problem problem) {
    return is_named(problem) ? &gridpath_named_problems[problem].rules : NULL;
}
