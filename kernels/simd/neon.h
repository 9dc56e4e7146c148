#pragma once

#define VECTOR_BYTES 16
#define STRIPES 8
#include "lanes.h"

#include <arm_neon.h>

ALWAYS_INLINE vec vec_max(vec a, vec b) {
    return LANE_BITS == 16 ? (vec)vmaxq_s16((int16x8_t)a, (int16x8_t)b)
                           : (vec)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

ALWAYS_INLINE vec vec_slide_down(vec v, vec next) {
    return (vec)vextq_u8((uint8x16_t)v, (uint8x16_t)next, sizeof(lane));
}

ALWAYS_INLINE vec vec_slide_up(vec previous, vec v) {
    return (vec)vextq_u8((uint8x16_t)previous, (uint8x16_t)v, 16 - sizeof(lane));
}

ALWAYS_INLINE vec vec_zip_low(vec a, vec b) {
    return LANE_BITS == 16 ? (vec)vzip1q_u16((uint16x8_t)a, (uint16x8_t)b)
                           : (vec)vzip1q_u32((uint32x4_t)a, (uint32x4_t)b);
}

ALWAYS_INLINE vec vec_zip_high(vec a, vec b) {
    return LANE_BITS == 16 ? (vec)vzip2q_u16((uint16x8_t)a, (uint16x8_t)b)
                           : (vec)vzip2q_u32((uint32x4_t)a, (uint32x4_t)b);
}

ALWAYS_INLINE vec vec_load_blocks(const uint8_t *const *blocks) {
    return vec_load(blocks[0]);
}
