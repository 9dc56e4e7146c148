/* Exact pruning: skips cells that cannot be on a best path, when minimising the corner-to-corner
 * cost of aligning two series.
 *
 * No cell is negative, so the cost of a path never falls as it goes on, also in floating point. Let
 * the bound be the cost of any one legal path. A cell that costs more than that to reach is on no
 * best path, and is called dead. Other cells are live. (Lanes hold negated costs, so a dead cell's
 * total is below `least_live`.)
 *
 * The invariant: wherever the true total is live, the stored line of totals and the lanes hold
 * exactly that, and elsewhere they hold some dead total. A live cell's best predecessors are live,
 * and beat every dead one, so its total and its choice among ties are those of the unpruned sweep.
 * A sweep may therefore skip any cells that have only dead predecessors. */
#pragma once

#include "banded_cells.h"

#if REAL_BITS
ALWAYS_INLINE bool is_live(const banded_lines *work, size_t at) {
    return ((const number *)work->boundary)[at] >= (number)work->least_live;
}

/* Returns `part` of the current line of totals, with the pruned (dead) totals trimmed off both
 * ends. */
static stretch live_part(const banded_lines *work, stretch part) {
    /* Some total is always within the bound, so these loops end. The path that gave the bound
     * crosses every line, and a range that is recomputed for traceback contains the best path. */
    while (!is_live(work, part.start))
        part.start++;
    while (!is_live(work, part.end - 1))
        part.end--;
    return part;
}

/* Returns whether any lane is still within the pruning bound. It is enough to test `side`, which
 * holds the best total that each lane hands to later steps. */
ALWAYS_INLINE bool has_live_lane(const banded_wave *self) {
    const vec least = (vec)all_equal_to((number)self->work->least_live);
    vec dead = vec_splat(-1);
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++)
        dead &= vec_exceeds(least, self->now.side[k]);
    return vec_greatest(dead) == 0;
}
#endif
