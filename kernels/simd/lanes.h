/* The vector type, and the operations on it that need no intrinsics. A vector has VECTOR_BYTES
 * bytes, in integer lanes of LANE_BITS or floating-point ("real") lanes of REAL_BITS. A real lane
 * is stored as the bits of its value, so only arithmetic and comparisons treat it differently. A
 * chunk is 16 bytes of a vector, which is the unit within which most shuffle instructions work.
 *
 * Each instruction set has a header that defines VECTOR_BYTES and STRIPES (the number of vectors
 * that a wavefront computes together), includes this file, and then defines these primitives:
 *
 *     vec_max(a, b)                the greater of each pair of lanes, or a NaN if b is a NaN
 *     vec_slide_down(v, next)      v[1], ..., v[LANES - 1], next[0]
 *     vec_slide_up(previous, v)    previous[LANES - 1], v[0], ..., v[LANES - 2]
 *     vec_zip_low(a, b)            within each 16-byte chunk, the lanes of the low halves
 *     vec_zip_high(a, b)           (or of the high halves) of a and b in turn
 *     vec_load_chunks(chunks)      chunk i holds the 16 bytes at chunks[i]
 *
 * A header may also define the macro vec_multiply_add(a, b, c), for a fused a * b + c on real
 * lanes.
 *
 * If loading several chunks from one address is cheaper, the header sets LOAD_SPAN to their number
 * before it includes this file, and also defines:
 *
 *     vec_load_spanned(chunks, s)  chunk i holds the 16 bytes at chunks[i] + 16 * s */
#pragma once

#include "plane_mapping/plane.h"

#include <string.h>

/* An instruction set may set this to 1 to get fewer specialised loops: slower code, but a faster
 * build. */
#ifndef FEWER_COPIES
#define FEWER_COPIES 0
#endif

#ifndef LOAD_SPAN
#define LOAD_SPAN 1
#define vec_load_spanned(chunks, s) vec_splat(0) /* never reached */
#endif

/* BY_LANE() picks one of its four arguments by the type of lane, and BY_WIDTH() one of three by the
 * lane's width. For floating-point lanes, LANE_MIN is the bit pattern of minus infinity. */
#if REAL_BITS == 64
#define BY_LANE(int16, int32, f32, f64) f64
#elif REAL_BITS == 32
#define BY_LANE(int16, int32, f32, f64) f32
#elif LANE_BITS == 32
#define BY_LANE(int16, int32, f32, f64) int32
#else
#define BY_LANE(int16, int32, f32, f64) int16
#endif
#define BY_WIDTH(bits16, bits32, bits64) BY_LANE(bits16, bits32, bits32, bits64)

typedef BY_WIDTH(int16_t, int32_t, int64_t) lane;
typedef BY_WIDTH(uint16_t, uint32_t, uint64_t) unsigned_lane;
#define LANE_MIN BY_LANE(INT16_MIN, INT32_MIN, (-(1 << 23)), (-((int64_t)1 << 52)))

enum { LANES = VECTOR_BYTES / sizeof(lane) };

#define VECTOR_OF(type) __attribute__((vector_size(VECTOR_BYTES))) type
typedef VECTOR_OF(lane) __attribute__((may_alias)) vec;
typedef VECTOR_OF(int8_t) __attribute__((may_alias)) byte_vec;
typedef VECTOR_OF(unsigned_lane) unsigned_vec;
/* Integer lanes are added as unsigned numbers. Lanes outside the grid hold arbitrary values, and
 * signed overflow in them would be undefined. */
typedef VECTOR_OF(BY_LANE(uint16_t, uint32_t, float, double)) added_vec;
typedef VECTOR_OF(BY_LANE(int16_t, int32_t, float, double)) compared_vec;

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

ALWAYS_INLINE vec vec_add(vec a, vec b) {
    return (vec)((added_vec)a + (added_vec)b);
}
ALWAYS_INLINE vec vec_sub(vec a, vec b) {
    return (vec)((added_vec)a - (added_vec)b);
}

/* Returns a mask with all bits set in the lanes where a > b. */
ALWAYS_INLINE vec vec_exceeds(vec a, vec b) {
    return (vec)((compared_vec)a > (compared_vec)b);
}

ALWAYS_INLINE vec vec_select(vec mask, vec set, vec clear) {
    return (set & mask) | (clear & ~mask);
}

/* Expands to a name for this instruction set and lane type, such as gridpath_front_avx2_16. */
#define SWEEP_NAME(kind) SWEEP_NAME_FOR(kind, INSTRUCTION_SET, BY_LANE(16, 32, f32, f64))
#define SWEEP_NAME_FOR(kind, isa, bits) SWEEP_NAME_JOINED(kind, isa, bits)
#define SWEEP_NAME_JOINED(kind, isa, bits) gridpath_##kind##_##isa##_##bits
