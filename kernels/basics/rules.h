/* Helpers for gridpath_rules, the struct that defines a problem. They compare moves, and find the
 * cells inside the band. A band is an optional limit on how far a path strays from the diagonal. A
 * cell inside it is called "open". */
#pragma once

#include "arithmetic.h"

#include <gridpath.h>
#include <stdbool.h>

typedef struct {
    const gridpath_move *items;
    size_t count;
} move_list;

/* Returns the moves allowed from even rows (parity 0) or from odd rows (parity 1). */
static inline move_list moves_of(const gridpath_rules *rules, size_t parity) {
    return parity && rules->odd_move_count ? (move_list){rules->odd_moves, rules->odd_move_count}
                                           : (move_list){rules->moves, rules->move_count};
}

/* Whether every move leads to a later cell, when the grid is read by rows or by columns. */
bool gridpath_leads_forward(const gridpath_rules *rules, bool by_columns);

/* Returns whether both rules have the same moves, in the same order. */
bool gridpath_same_order(const gridpath_rules *a, const gridpath_rules *b);

/* Returns whether both rules have the same moves, in any order. */
bool gridpath_same_moves(const gridpath_rules *a, const gridpath_rules *b);

/* Like gridpath_problem_of(), but ignores any band. The rules must be valid. */
gridpath_problem gridpath_problem_under_band(const gridpath_rules *rules);

/* A diagonal band: a cell is inside it if low <= column - row <= high. */
typedef struct {
    int64_t low, high;
} band_limits;

static inline band_limits band_around(int64_t radius, size_t rows, size_t cols) {
    int64_t excess = (int64_t)cols - (int64_t)rows;
    return (band_limits){min64(excess, 0) - radius, max64(excess, 0) + radius};
}

/* Returns the most cells that one row can have inside the band. */
static inline size_t band_width(band_limits band) {
    return (size_t)(band.high - band.low + 1);
}

/* Returns the band's limits, which cover the whole grid if the rules have no band. Swap `rows` and
 * `cols` to get the limits for the transposed grid. */
static inline band_limits band_of(const gridpath_rules *rules, size_t rows, size_t cols) {
    int64_t widest = (int64_t)min_size(rows, cols) - 1;
    return band_around(rules->has_band ? min64(rules->band, widest) : widest, rows, cols);
}

static inline bool closes_any_cell(const gridpath_rules *rules, size_t rows, size_t cols) {
    return rules->has_band && rules->band < min_size(rows, cols) - 1;
}

/* Returns the number of cells inside the band. A band cuts off two equal triangles, in the corners
 * far from the diagonal. */
static inline uint64_t open_cells(const gridpath_rules *rules, size_t rows, size_t cols) {
    uint64_t leg = closes_any_cell(rules, rows, cols) ? min_size(rows, cols) - 1 - rules->band : 0;
    return (uint64_t)rows * cols - leg * (leg + 1);
}

/* A row's columns inside the band are [first_open(), open_end()). That range is never empty. */
static inline size_t first_open(band_limits band, size_t row) {
    return (size_t)max64((int64_t)row + band.low, 0);
}
static inline size_t open_end(band_limits band, size_t row, size_t cols) {
    return min_size((size_t)((int64_t)row + band.high + 1), cols);
}
