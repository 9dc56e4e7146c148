/* The recurrence of a wavefront, on one anti-diagonal of a slab. wavefront.c draws the lanes. That
 * file and banded.c both sweep by these steps, and differ in where the cells come from. */
#pragma once

#include "drivers/choices.h"
#include "headroom.h"

typedef BY_WIDTH(uint16_t, uint32_t, uint32_t) choice_word;
typedef choice_word choice_vec __attribute__((vector_size(LANES * sizeof(choice_word))));

enum {
    HEIGHT = LANES * STRIPES,
    /* In wider lanes, the tile of a longer run would crowd the first-level cache. */
    RUN_STEPS = sizeof(lane) == 2 ? 128 : 8192 / sizeof(lane) / HEIGHT,
    TILE_ROWS = sizeof(lane) == 2 ? RUN_STEPS / 2 : RUN_STEPS, /* 16-bit lanes always pack two */
    SHORT_RUN_STEPS = 32, /* for totals that are too far apart for a full run */
    WORD_STEPS = sizeof(choice_word) * STEPS_PER_BYTE,
};
_Static_assert((int)HEIGHT <= (int)MAX_SLAB_HEIGHT, "a depth must fit a signed byte");

/* What changes with every step. It lives in registers. */
typedef struct {
    /* With DIAGONAL, `side` is the better of `total` and the total that was above it. */
    vec total[STRIPES], side[STRIPES], choices[STRIPES], magnitudes;
} antidiagonal;

/* An assignment would go through memory. A run ends with whole words, so no choices carry over. */
ALWAYS_INLINE void copy_antidiagonal(antidiagonal *to, const antidiagonal *from) {
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        to->total[k] = from->total[k];
        to->side[k] = from->side[k];
    }
}

/* The line of the slab that each lane of a stripe owns. */
ALWAYS_INLINE vec depths_of(size_t stripe) {
    return (LANES - 1 - vec_lane_numbers()) * STRIPES + (lane)stripe;
}

/* A real lane that is spoiled stays spoiled, so one test after the last step of a slab of `count`
 * lines is enough. The lanes below its last line hold nothing that counts. */
ALWAYS_INLINE bool has_spoiled_line(const antidiagonal *now, size_t count) {
    vec spoiled = vec_splat(0), infinity = vec_splat(to_lane((number)(REAL ? INFINITY : 0), 0));
    for (size_t k = 0; k < STRIPES; k++)
        spoiled |= ~vec_exceeds(infinity, now->total[k]) & (depths_of(k) < (lane)count);
    return vec_greatest(-spoiled) > 0;
}

/* The recurrence, on the `which`th cell in each lane of `cells`. */
ALWAYS_INLINE void take_step(unsigned variant, antidiagonal *now, const lane *top, const vec *cells,
                             size_t which, bool recording) {
    vec entering = vec_slide_down(now->total[STRIPES - 1], vec_load(top));
    /* From the lowest stripe up, each total is replaced only after it has been used. */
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

/* Stores the words that the last WORD_STEPS steps have filled, as the record's set of this index.
 */
ALWAYS_INLINE void store_choices(const antidiagonal *now, uint8_t *record, size_t set) {
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        choice_vec words = __builtin_convertvector((unsigned_vec)now->choices[k], choice_vec);
        memcpy(record + (set * STRIPES + k) * sizeof words, &words, sizeof words);
    }
}
