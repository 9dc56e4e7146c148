/* Expresses any problem as one recurrence, for `memo`, `table` and the general kernel:
 *
 *     best(cell) = the cell's value + the best of best(source), over the cell's sources
 *
 * A cell's sources are the cells from which one move leads to it. A line is a row, or a column if
 * the moves lead forward only by columns. So a source is on an earlier line, or earlier on the same
 * line. */
#pragma once

#include "interrupt.h"
#include "rules.h"
#include "task.h"

/* A cell, by its line and its position on that line. */
typedef struct {
    size_t line, at;
} line_position;

/* The offset to a predecessor: the cell (line, at) is reached from (line - onward, at - along). */
typedef struct {
    int8_t onward, along;
} source;

/* A cell's predecessors, in the order that breaks ties: by their move's index in the rules, and for
 * equal indices with the move from an even row first. */
typedef struct {
    size_t count;
    source items[2 * GRIDPATH_MAX_MOVES];
} source_list;

/* Where a path may start: in the first cell, anywhere on the first line, or in the first cell of
 * any line. The same values say where it may end, with "last" in place of "first". */
typedef enum { ONE_CELL, ONE_LINE, EVERY_LINE } edge;

struct ready_pair;

typedef struct {
    gridpath_task task;
    bool transposed; /* lines are the grid's columns */
    size_t lines, width;
    size_t line_step, at_step; /* the cell (line, at) is cells[line * line_step + at * at_step] */
    /* If the cells are distances between two series (`pair`), this function computes one line of
     * them into task.cells. Every line reuses that buffer, so line_step is 0. The function is NULL
     * if the cells are already in memory. */
    void (*compute_line)(const struct ready_pair *pair, size_t line, size_t start, size_t end);
    const struct ready_pair *pair;
    source_list sources[2]; /* [0] for cells in even rows of the grid, [1] for odd rows */
    bool rows_differ;       /* odd rows have their own moves; if false, the two lists are equal */
    /* The extremes of `onward` and `along` over all of `sources`. Each range is extended to include
     * 0, so least_along <= 0 <= most_along. */
    int most_onward, least_along, most_along;
    bool moves_within_lines;
    edge start, end;
    band_limits band;   /* a path may use a cell only if low <= at - line <= high */
    uint64_t line_work; /* estimated additions per line, for is_interrupted() */
    bool has_wall;
    int32_t wall;
} recurrence;

/* Fills in `self` from a valid task and valid rules. Moves too long for the grid are left out. */
void gridpath_recurrence(recurrence *self, const gridpath_task *task, const gridpath_rules *rules);

/* Checks that no path could use a bad cell: a NaN, +inf when maximising, or -inf when minimising.
 * Paths through walls count too. Returns GRIDPATH_OK, GRIDPATH_INVALID or GRIDPATH_NO_MEMORY. After
 * GRIDPATH_OK, kernels may treat every non-finite cell as a wall. Integer cells always pass. */
gridpath_status gridpath_check_cells(const recurrence *problem);

static inline const source_list *sources_of(const recurrence *self, line_position cell) {
    return &self->sources[(self->transposed ? cell.at : cell.line) % 2];
}

/* Returns the predecessor of `cell` at the offset `from`. If that is before the first line or
 * position, the unsigned coordinate wraps around, and is_on_grid() rejects it. */
static inline line_position source_cell(line_position cell, source from) {
    return (line_position){cell.line - (size_t)from.onward, cell.at - (size_t)from.along};
}

static inline bool is_in_band(const recurrence *self, line_position cell) {
    int64_t ahead = (int64_t)cell.at - (int64_t)cell.line;
    return ahead >= self->band.low && ahead <= self->band.high;
}

static inline bool is_on_grid(const recurrence *self, line_position cell) {
    return cell.line < self->lines && cell.at < self->width;
}

static inline bool is_inside(const recurrence *self, line_position cell) {
    return is_on_grid(self, cell) && is_in_band(self, cell);
}

/* Computes one line's cells, if they are distances between two series. Otherwise does nothing. Call
 * it before reading each line. */
static inline void fetch_line(const recurrence *self, size_t line) {
    if (self->compute_line)
        self->compute_line(self->pair, line, first_open(self->band, line),
                           open_end(self->band, line, self->width));
}

static inline size_t cell_index(const recurrence *self, line_position cell) {
    return cell.line * self->line_step + cell.at * self->at_step;
}

/* Returns how many of the line's first cells may start a path. */
static inline size_t start_count(const recurrence *self, size_t line) {
    if (line > 0)
        return self->start == EVERY_LINE;
    return self->start == ONE_LINE ? self->width : 1;
}

/* Returns how many of the line's last cells may end a path. */
static inline size_t end_count(const recurrence *self, size_t line) {
    if (line + 1 < self->lines)
        return self->end == EVERY_LINE;
    return self->end == ONE_LINE ? self->width : 1;
}
