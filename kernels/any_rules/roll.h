/* Declares the main loop of the general kernel, the fallback that solves a problem with any moves.
 * It computes the grid one line (row or column) at a time. roll_lines.h defines it for each type of
 * total. */
#pragma once

#include "basics/recurrence.h"

/* A cell's "choice" records how a best path reached it. It is an index into the cell's list of
 * predecessors, or STARTS_HERE. */
enum { STARTS_HERE = UINT8_MAX };

/* Returns how many choices are stored per line, at one byte each. If the problem limits paths to a
 * band around the diagonal, only the cells inside that band need one. */
static inline size_t choices_pitch(const recurrence *problem) {
    return min_size(problem->width, band_width(problem->band));
}

/* Returns the offset that, added to a cell's position on `line`, gives the index of its choice. */
static inline size_t choices_origin(const recurrence *problem, size_t line) {
    return line * choices_pitch(problem) - first_open(problem->band, line);
}

/* Finds the best total, and stores in `end` the last cell of its path. `choices` is NULL, or
 * receives a byte for each cell inside the band. An unreachable cell's byte is unspecified. */
typedef gridpath_status roll_fn(const recurrence *problem, uint8_t *choices,
                                gridpath_answer *answer, line_position *end);

roll_fn gridpath_roll_32, gridpath_roll_64, gridpath_roll_f32, gridpath_roll_f64;

/* gridpath_roll_32() is exact if, on every path, the magnitudes of the cells add up to less than
 * this. */
#define ROLL_32_LIMIT ((int64_t)1 << 28)
