/* The vector primitives that lanes.h lists, for AVX2. */
#pragma once

#define VECTOR_BYTES 32
#define STRIPES 4
#include "lanes.h"

#include <immintrin.h>

ALWAYS_INLINE vec vec_max(vec a, vec b) {
    typedef BY_LANE(__m256i, __m256i, __m256, __m256d) native;
    return (vec)BY_LANE(_mm256_max_epi16, _mm256_max_epi32, _mm256_max_ps,
                        _mm256_max_pd)((native)a, (native)b);
}

#define vec_multiply_add BY_LANE(, , _mm256_fmadd_ps, _mm256_fmadd_pd)

/* AVX2's byte shift works within each 128-bit half, so a shift across the vector needs this helper.
 * It returns the high half of `low`, followed by the low half of `high`. */
ALWAYS_INLINE __m256i straddle(vec low, vec high) {
    return _mm256_permute2x128_si256((__m256i)low, (__m256i)high, 0x21);
}

ALWAYS_INLINE vec vec_slide_down(vec v, vec next) {
    return (vec)_mm256_alignr_epi8(straddle(v, next), (__m256i)v, sizeof(lane));
}

ALWAYS_INLINE vec vec_slide_up(vec previous, vec v) {
    return (vec)_mm256_alignr_epi8((__m256i)v, straddle(previous, v), 16 - sizeof(lane));
}

ALWAYS_INLINE vec vec_zip_low(vec a, vec b) {
    return (vec)BY_WIDTH(_mm256_unpacklo_epi16, _mm256_unpacklo_epi32,
                         _mm256_unpacklo_epi64)((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE vec vec_zip_high(vec a, vec b) {
    return (vec)BY_WIDTH(_mm256_unpackhi_epi16, _mm256_unpackhi_epi32,
                         _mm256_unpackhi_epi64)((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE vec vec_load_chunks(const uint8_t *const *chunks) {
    return (vec)_mm256_loadu2_m128i((const void *)chunks[1], (const void *)chunks[0]);
}
