/* The vector primitives that lanes.h lists, for ARM NEON. */
#pragma once

#define VECTOR_BYTES 16
#define STRIPES 8
#include "lanes.h"

#include <arm_neon.h>

ALWAYS_INLINE vec vec_max(vec a, vec b) {
    typedef BY_LANE(int16x8_t, int32x4_t, float32x4_t, float64x2_t) native;
    return (vec)BY_LANE(vmaxq_s16, vmaxq_s32, vmaxq_f32, vmaxq_f64)((native)a, (native)b);
}

ALWAYS_INLINE vec vec_slide_down(vec v, vec next) {
    return (vec)vextq_u8((uint8x16_t)v, (uint8x16_t)next, sizeof(lane));
}

ALWAYS_INLINE vec vec_slide_up(vec previous, vec v) {
    return (vec)vextq_u8((uint8x16_t)previous, (uint8x16_t)v, 16 - sizeof(lane));
}

typedef BY_WIDTH(uint16x8_t, uint32x4_t, uint64x2_t) zipped;

ALWAYS_INLINE vec vec_zip_low(vec a, vec b) {
    return (vec)BY_WIDTH(vzip1q_u16, vzip1q_u32, vzip1q_u64)((zipped)a, (zipped)b);
}

ALWAYS_INLINE vec vec_zip_high(vec a, vec b) {
    return (vec)BY_WIDTH(vzip2q_u16, vzip2q_u32, vzip2q_u64)((zipped)a, (zipped)b);
}

ALWAYS_INLINE vec vec_load_chunks(const uint8_t *const *chunks) {
    return vec_load(chunks[0]);
}
