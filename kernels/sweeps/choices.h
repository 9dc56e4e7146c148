/* A wavefront slab's record of how each cell was reached, in two bits a cell.
 *
 * The cell `depth` lines into the slab, at position `at`, is computed in step depth + at. Each lane
 * shifts its bits into a word of its own width, but at most 32 bits. A full set of words, one per
 * line in the order of the sweep's registers, is stored when full; the record holds the last set
 * first. */
#pragma once

#include "sweep.h"

enum {
    FROM_ABOVE = 1, /* else from the left, or diagonally */
    BYPASSED = 2,   /* the cell above is a better source than this one for the cell to the right */
    STEPS_PER_BYTE = 4,
    MAX_WORD_BYTES = TILE_STEPS / STEPS_PER_BYTE, /* a run of steps must fill whole words */
};

static inline size_t choices_bytes(size_t height, size_t lines, size_t width) {
    return round_up(width + lines - 1, TILE_STEPS) / STEPS_PER_BYTE * height;
}

/* A one-sided front's record has a word of a total's size for each position. Each line of the slab
 * shifts in one bit, which is set if the cell was reached from above-left. */
#if REAL_BITS == 32
typedef uint32_t front_word;
#else
typedef uint64_t front_word;
#endif
