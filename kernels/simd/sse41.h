/* The vector primitives that lanes.h lists, for SSE4.1. */
#pragma once

#define VECTOR_BYTES 16
#define STRIPES 8
#define FEWER_COPIES 1 /* few CPUs have SSE4.1 without AVX2 */
#include "lanes.h"

#include <smmintrin.h>

ALWAYS_INLINE vec vec_max(vec a, vec b) {
    typedef BY_LANE(__m128i, __m128i, __m128, __m128d) native;
    return (vec)BY_LANE(_mm_max_epi16, _mm_max_epi32, _mm_max_ps, _mm_max_pd)((native)a, (native)b);
}

ALWAYS_INLINE vec vec_slide_down(vec v, vec next) {
    return (vec)_mm_alignr_epi8((__m128i)next, (__m128i)v, sizeof(lane));
}

ALWAYS_INLINE vec vec_slide_up(vec previous, vec v) {
    return (vec)_mm_alignr_epi8((__m128i)v, (__m128i)previous, 16 - sizeof(lane));
}

ALWAYS_INLINE vec vec_zip_low(vec a, vec b) {
    return (vec)BY_WIDTH(_mm_unpacklo_epi16, _mm_unpacklo_epi32, _mm_unpacklo_epi64)((__m128i)a,
                                                                                     (__m128i)b);
}

ALWAYS_INLINE vec vec_zip_high(vec a, vec b) {
    return (vec)BY_WIDTH(_mm_unpackhi_epi16, _mm_unpackhi_epi32, _mm_unpackhi_epi64)((__m128i)a,
                                                                                     (__m128i)b);
}

ALWAYS_INLINE vec vec_load_chunks(const uint8_t *const *chunks) {
    return vec_load(chunks[0]);
}
