/* The inner loop of wavefront.c and banded.c, which computes many lines (rows) of a grid at once,
 * one in each SIMD lane. wavefront.c has a diagram.
 *
 * - A "slab" is the HEIGHT lines that are computed together.
 * - A "stripe" is one of the STRIPES vectors that hold those lines.
 * - A "step" advances every line by one cell. Those cells form an anti-diagonal.
 * - A "run" is a batch of steps. */
#pragma once

#include "drivers/choices.h"
#include "headroom.h"

typedef BY_WIDTH(uint16_t, uint32_t, uint32_t) choice_word;
typedef choice_word choice_vec __attribute__((vector_size(LANES * sizeof(choice_word))));

enum {
    HEIGHT = LANES * STRIPES,
    /* Steps per batch of transposed cells. With wide lanes, more would crowd the L1 cache. */
    RUN_STEPS = sizeof(lane) == 2 ? 128 : 8192 / sizeof(lane) / HEIGHT,
    /* The number of vectors that hold one stripe's cells for a run. A 16-bit lane holds two 8-bit
     * cells, so such lanes need half as many. */
    TILE_ROWS = sizeof(lane) == 2 ? RUN_STEPS / 2 : RUN_STEPS,
    SHORT_RUN_STEPS = 32, /* used if a full run could overflow the lanes */
    WORD_STEPS = sizeof(choice_word) * STEPS_PER_BYTE,
};
_Static_assert((int)HEIGHT <= (int)MAX_SLAB_HEIGHT, "a depth must fit a signed byte");

/* The state that changes with every step. It is meant to stay in registers. */
typedef struct {
    /* `total` is the total of each lane's latest cell.
     * `side` is the best total from which that line's next cell can be entered from the left or,
     * with DIAGONAL, from above-left.
     * `choices` collects traceback bits.
     * `magnitudes` records whether any 32-bit cell was too large for the lanes: see
     * note_magnitude(). */
    vec total[STRIPES], side[STRIPES], choices[STRIPES], magnitudes;
} antidiagonal;

/* Copies `total` and `side`, vector by vector, because a struct assignment would go through memory.
 * `choices` need no copy, since they have all been stored by the end of a run. */
ALWAYS_INLINE void copy_antidiagonal(antidiagonal *to, const antidiagonal *from) {
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        to->total[k] = from->total[k];
        to->side[k] = from->side[k];
    }
}

/* Returns, for each lane of vector `stripe`, the index of its line within the slab. */
ALWAYS_INLINE vec depths_of(size_t stripe) {
    return (LANES - 1 - vec_lane_numbers()) * STRIPES + (lane)stripe;
}

/* Returns whether any of the slab's `count` lines has a total of NaN or +inf. Such a value persists
 * in its lane, so one test after the last step is enough. Unused lanes are ignored. */
ALWAYS_INLINE bool has_spoiled_line(const antidiagonal *now, size_t count) {
    vec spoiled = vec_splat(0), infinity = vec_splat(to_lane((number)(REAL ? INFINITY : 0), 0));
    for (size_t k = 0; k < STRIPES; k++)
        spoiled |= ~vec_exceeds(infinity, now->total[k]) & (depths_of(k) < (lane)count);
    return vec_greatest(-spoiled) > 0;
}

/* Advances every lane by one cell. `top` points to the total above the next cell of the slab's
 * first line. A lane of `cells` may pack several cells, and `which` picks one. */
ALWAYS_INLINE void take_step(unsigned variant, antidiagonal *now, const lane *top, const vec *cells,
                             size_t which, bool recording) {
    vec entering = vec_slide_down(now->total[STRIPES - 1], vec_load(top));
    /* Going from the last stripe to the first means that each total is replaced only after it has
     * been used. */
    UNROLLED
    for (size_t below = 0; below < STRIPES; below++) {
        size_t k = STRIPES - 1 - below;
        vec above = k > 0 ? now->total[k - 1] : entering;
        vec side = now->side[k], next = collect(variant, vec_max(above, side), cells[k], which);
        now->magnitudes = note_magnitude(variant, now->magnitudes, cells[k]);
        if (recording) {
            now->choices[k] =
                (vec)((unsigned_vec)now->choices[k] << 2) | (vec_exceeds(above, side) & FROM_ABOVE);
            if (variant & DIAGONAL)
                now->choices[k] |= (variant & DIAGONAL_FIRST ? ~vec_exceeds(next, above)
                                                             : vec_exceeds(above, next)) &
                                   BYPASSED;
        }
        now->side[k] = variant & DIAGONAL ? vec_max(above, next) : next;
        now->total[k] = next;
    }
}

/* Stores the traceback bits of the last WORD_STEPS steps, which fill one choice_word per line.
 * `record` is an array of such groups, and `set` is the index to write (see drivers/choices.h). */
ALWAYS_INLINE void store_choices(const antidiagonal *now, uint8_t *record, size_t set) {
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        choice_vec words = __builtin_convertvector((unsigned_vec)now->choices[k], choice_vec);
        memcpy(record + (set * STRIPES + k) * sizeof words, &words, sizeof words);
    }
}
