/* Stands in for the compiler's header: the AVX-512 intrinsics that simd/avx512.h uses, in plain C,
 * so that the 512-bit sweeps are tested on CPUs that lack them. qemu does not emulate AVX-512. */
#pragma once

#include <stdint.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): these are Intel's names */
typedef long long __m128i __attribute__((vector_size(16), may_alias));
typedef long long __m256i __attribute__((vector_size(32), may_alias));
typedef long long __m512i __attribute__((vector_size(64), may_alias));
typedef float __m512 __attribute__((vector_size(64), may_alias));
typedef double __m512d __attribute__((vector_size(64), may_alias));

typedef union {
    __m512i all;
    int16_t shorts[32];
    int32_t ints[16];
    uint8_t blocks[4][16];
} emulated;

static inline __m512i _mm512_max_epi16(__m512i a, __m512i b) {
    emulated x = {a}, y = {b};
    for (int i = 0; i < 32; i++)
        x.shorts[i] = (int16_t)(x.shorts[i] > y.shorts[i] ? x.shorts[i] : y.shorts[i]);
    return x.all;
}

static inline __m512i _mm512_max_epi32(__m512i a, __m512i b) {
    emulated x = {a}, y = {b};
    for (int i = 0; i < 16; i++)
        x.ints[i] = x.ints[i] > y.ints[i] ? x.ints[i] : y.ints[i];
    return x.all;
}

/* As on the CPU, a NaN on either side gives `b`. */
static inline __m512 _mm512_max_ps(__m512 a, __m512 b) {
    for (int i = 0; i < 16; i++)
        b[i] = a[i] > b[i] ? a[i] : b[i];
    return b;
}

static inline __m512d _mm512_max_pd(__m512d a, __m512d b) {
    for (int i = 0; i < 8; i++)
        b[i] = a[i] > b[i] ? a[i] : b[i];
    return b;
}

static inline __m512i _mm512_alignr_epi32(__m512i high, __m512i low, size_t count) {
    __m512i both[2] = {low, high}, result;
    memcpy(&result, (const char *)both + 4 * count, sizeof result);
    return result;
}

static inline __m512i _mm512_alignr_epi8(__m512i high, __m512i low, size_t count) {
    emulated x = {high}, y = {low}, result;
    for (int b = 0; b < 4; b++) {
        memcpy(result.blocks[b], y.blocks[b] + count, 16 - count);
        memcpy(result.blocks[b] + 16 - count, x.blocks[b], count);
    }
    return result.all;
}

static inline __m512i emulated_unpack(__m512i a, __m512i b, size_t size, size_t from) {
    emulated x = {a}, y = {b}, result;
    for (int block = 0; block < 4; block++) {
        for (size_t at = 0; at < 8; at += size) {
            memcpy(result.blocks[block] + 2 * at, x.blocks[block] + from + at, size);
            memcpy(result.blocks[block] + 2 * at + size, y.blocks[block] + from + at, size);
        }
    }
    return result.all;
}

#define _mm512_unpacklo_epi16(a, b) emulated_unpack(a, b, 2, 0)
#define _mm512_unpackhi_epi16(a, b) emulated_unpack(a, b, 2, 8)
#define _mm512_unpacklo_epi32(a, b) emulated_unpack(a, b, 4, 0)
#define _mm512_unpackhi_epi32(a, b) emulated_unpack(a, b, 4, 8)
#define _mm512_unpacklo_epi64(a, b) emulated_unpack(a, b, 8, 0)
#define _mm512_unpackhi_epi64(a, b) emulated_unpack(a, b, 8, 8)

static inline __m128i _mm_loadu_si128(const void *from) {
    __m128i block;
    memcpy(&block, from, sizeof block);
    return block;
}

static inline __m512i _mm512_inserti32x4(__m512i into, __m128i block, int where) {
    emulated x = {into};
    memcpy(x.blocks[where], &block, sizeof block);
    return x.all;
}

/* The upper blocks are undefined, so they are not left as zeros that could hide a fault. */
static inline __m512i _mm512_castsi128_si512(__m128i block) {
    return _mm512_inserti32x4((__m512i){0} - 77, block, 0);
}

static inline __m256i _mm256_loadu_si256(const void *from) {
    __m256i half;
    memcpy(&half, from, sizeof half);
    return half;
}

static inline __m512i _mm512_inserti64x4(__m512i into, __m256i half, size_t where) {
    memcpy((char *)&into + where * sizeof half, &half, sizeof half);
    return into;
}

static inline __m512i _mm512_castsi256_si512(__m256i half) {
    return _mm512_inserti64x4((__m512i){0} - 77, half, 0);
}

static inline __m512i _mm512_shuffle_i32x4(__m512i a, __m512i b, unsigned choices) {
    emulated from[] = {{a}, {b}}, result;
    for (unsigned i = 0; i < 4; i++)
        memcpy(result.blocks[i], from[i / 2].blocks[choices >> 2 * i & 3], 16);
    return result.all;
}
/* NOLINTEND(bugprone-reserved-identifier) */
