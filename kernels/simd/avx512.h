/* The vector primitives that lanes.h lists, for AVX-512. */
#pragma once

#define VECTOR_BYTES 64
#define STRIPES 4
#define LOAD_SPAN 2
#include "lanes.h"

#include <immintrin.h>

ALWAYS_INLINE vec vec_max(vec a, vec b) {
    typedef BY_LANE(__m512i, __m512i, __m512, __m512d) native;
    return (vec)BY_LANE(_mm512_max_epi16, _mm512_max_epi32, _mm512_max_ps,
                        _mm512_max_pd)((native)a, (native)b);
}

#ifdef __AVX512F__ /* the tests' emulation of AVX-512 has no fused multiply-add */
#define vec_multiply_add BY_LANE(, , _mm512_fmadd_ps, _mm512_fmadd_pd)
#endif

/* The number of 32-bit units by which vec_slide_down() and vec_slide_up() shift the vector. AVX-512
 * cannot shift a whole vector by less than 32 bits. So 16-bit lanes take two shifts: one of 16
 * bytes, which lines up each 16-byte chunk with its neighbour, and then one within the chunks. */
enum { SLID_WORDS = BY_WIDTH(4, 1, 2) };

ALWAYS_INLINE vec vec_slide_down(vec v, vec next) {
    __m512i slid = _mm512_alignr_epi32((__m512i)next, (__m512i)v, SLID_WORDS);
    return (vec)(sizeof(lane) == 2 ? _mm512_alignr_epi8(slid, (__m512i)v, 2) : slid);
}

ALWAYS_INLINE vec vec_slide_up(vec previous, vec v) {
    __m512i slid = _mm512_alignr_epi32((__m512i)v, (__m512i)previous, 16 - SLID_WORDS);
    return (vec)(sizeof(lane) == 2 ? _mm512_alignr_epi8((__m512i)v, slid, 16 - 2) : slid);
}

ALWAYS_INLINE vec vec_zip_low(vec a, vec b) {
    return (vec)BY_WIDTH(_mm512_unpacklo_epi16, _mm512_unpacklo_epi32,
                         _mm512_unpacklo_epi64)((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE vec vec_zip_high(vec a, vec b) {
    return (vec)BY_WIDTH(_mm512_unpackhi_epi16, _mm512_unpackhi_epi32,
                         _mm512_unpackhi_epi64)((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE vec vec_load_chunks(const uint8_t *const *chunks) {
    __m512i all = _mm512_castsi128_si512(_mm_loadu_si128((const void *)chunks[0]));
    all = _mm512_inserti32x4(all, _mm_loadu_si128((const void *)chunks[1]), 1);
    all = _mm512_inserti32x4(all, _mm_loadu_si128((const void *)chunks[2]), 2);
    return (vec)_mm512_inserti32x4(all, _mm_loadu_si128((const void *)chunks[3]), 3);
}

/* Loads the 16 bytes at chunks[i] + 16 * which into chunk i. The caller asks for `which` = 0 and 1
 * with the same addresses. After inlining, the compiler does the loads and insertions once for
 * both. */
ALWAYS_INLINE vec vec_load_spanned(const uint8_t *const *chunks, size_t which) {
    __m512i halves[2];
    UNROLLED
    for (size_t i = 0; i < 2; i++)
        halves[i] = _mm512_inserti64x4(
            _mm512_castsi256_si512(_mm256_loadu_si256((const void *)chunks[2 * i])),
            _mm256_loadu_si256((const void *)chunks[2 * i + 1]), 1);
    return (vec)(which ? _mm512_shuffle_i32x4(halves[0], halves[1], 0xdd)
                       : _mm512_shuffle_i32x4(halves[0], halves[1], 0x88));
}
