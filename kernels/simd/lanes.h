/* A vector of VECTOR_BYTES in lanes of LANE_BITS, and the operations that need no intrinsics.
 * An instruction set's header includes this one, and adds STRIPES and these primitives:
 *
 *     vec_max(a, b)
 *     vec_slide_down(v, next)      v[1], ..., v[LANES - 1], next[0]
 *     vec_slide_up(previous, v)    previous[LANES - 1], v[0], ..., v[LANES - 2]
 *     vec_zip_low(a, b)            within each 16-byte block, the lanes of the low halves
 *     vec_zip_high(a, b)           (or of the high halves) of a and b in turn
 *     vec_load_blocks(blocks)      block i holds the 16 bytes at blocks[i]
 *
 * If wider loads are cheaper, it first sets LOAD_SPAN to their count of blocks, and also adds:
 *
 *     vec_load_spanned(blocks, s)  block i holds the 16 bytes at blocks[i] + 16 * s */
#pragma once

#include "plane.h"

#include <string.h>

#ifndef LOAD_SPAN
#define LOAD_SPAN 1
#define vec_load_spanned(blocks, s) vec_splat(0) /* never reached */
#endif

#if LANE_BITS == 16
typedef int16_t lane;
typedef uint16_t unsigned_lane;
#define LANE_MIN INT16_MIN
#define LANE_MAX INT16_MAX
#else
typedef int32_t lane;
typedef uint32_t unsigned_lane;
#define LANE_MIN INT32_MIN
#define LANE_MAX INT32_MAX
#endif

enum { LANES = VECTOR_BYTES / sizeof(lane) };

typedef lane vec __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef unsigned_lane unsigned_vec __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t word_vec __attribute__((vector_size(VECTOR_BYTES)));
typedef int8_t byte_vec __attribute__((vector_size(VECTOR_BYTES), may_alias));

ALWAYS_INLINE vec vec_splat(lane value) {
    return (vec){0} + value;
}

ALWAYS_INLINE vec vec_load(const void *from) {
    vec value;
    memcpy(&value, from, sizeof value);
    return value;
}

ALWAYS_INLINE void vec_store(void *to, vec value) {
    memcpy(to, &value, sizeof value);
}

ALWAYS_INLINE vec vec_lane_numbers(void) {
    static const lane numbers[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                     11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                     22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return vec_load(numbers);
}

ALWAYS_INLINE int64_t vec_greatest(vec value) {
    lane lanes[LANES], greatest = LANE_MIN;
    vec_store(lanes, value);
    VECTORISED
    for (size_t i = 0; i < LANES; i++)
        greatest = (lane)(lanes[i] > greatest ? lanes[i] : greatest);
    return greatest;
}

/* These wrap, since lanes outside the grid hold arbitrary values. */
ALWAYS_INLINE vec vec_add(vec a, vec b) {
    return (vec)((unsigned_vec)a + (unsigned_vec)b);
}
ALWAYS_INLINE vec vec_sub(vec a, vec b) {
    return (vec)((unsigned_vec)a - (unsigned_vec)b);
}

ALWAYS_INLINE vec vec_select(vec mask, vec set, vec clear) {
    return (set & mask) | (clear & ~mask);
}

/* The sweep that this compilation defines, such as gridpath_front_avx2_16. */
#define SWEEP_NAME(kind) SWEEP_NAME_FOR(kind, INSTRUCTION_SET, LANE_BITS)
#define SWEEP_NAME_FOR(kind, isa, bits) SWEEP_NAME_JOINED(kind, isa, bits)
#define SWEEP_NAME_JOINED(kind, isa, bits) gridpath_##kind##_##isa##_##bits
