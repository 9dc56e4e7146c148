/* The format of the traceback bits ("choices") for paths that move right, down and perhaps
 * diagonally. Each cell has two bits, which say how it was reached.
 *
 * - A "slab" is a group of lines (rows) that are computed together, each in its own SIMD lane.
 * - A "step" computes one cell on every line of a slab. Each line runs one cell behind the line
 *   above, so cell `at` of the slab's line `depth` is computed in step depth + at.
 * - A "word" is an integer that collects one line's bits. It is as wide as a lane, up to 32 bits.
 * - A "set" is one full word from each line, stored side by side in the order of the lanes.
 *
 * Each slab stores its sets in reverse, so its data starts with its last steps. */
#pragma once

#include "sweep.h"

enum {
    /* set if the cell was reached from above, and not from the left or diagonally */
    FROM_ABOVE = 1,
    /* set if, as a predecessor of the cell to the right, the cell above beats this one */
    BYPASSED = 2,
    STEPS_PER_BYTE = 4,
    MAX_WORD_BYTES = TILE_STEPS / STEPS_PER_BYTE, /* so that TILE_STEPS steps fill whole words */
};

static inline size_t choices_bytes(size_t height, size_t lines, size_t width) {
    return round_up(width + lines - 1, TILE_STEPS) / STEPS_PER_BYTE * height;
}

typedef struct {
    const sweep *by;
    const uint8_t *record;
    uint32_t first, count;
} recorded_slab;

/* Follows the path back through one slab, which was computed over the positions [start, end), from
 * position `at` of its last line. The cells are written backward from `*next`, which is updated.
 * Returns the position at which the path reaches the line above the slab. */
#define gridpath_follow_choices TYPED(gridpath_follow_choices)
size_t gridpath_follow_choices(const recorded_slab *part, size_t start, size_t end, size_t at,
                               gridpath_position **next);

/* The traceback bits of a one-sided front, whose paths move only down or down-right, have another
 * format: one word, as large as a total, for each position. Each line of the slab shifts in one
 * bit, which is set if the cell was reached from above-left. */
#if REAL_BITS == 32
typedef uint32_t front_word;
#else
typedef uint64_t front_word;
#endif
