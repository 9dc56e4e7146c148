/* The reader's SIMD fast path, for numbers of 0..255 separated by spaces. */
#include "number.h"

#ifdef __x86_64__
#include <immintrin.h>
#define VECTOR_CODE __attribute__((target("avx2,popcnt")))
#define HAS_VECTORS __builtin_cpu_supports("avx2")
enum { BLOCK = 32 };
#else
#define VECTOR_CODE
#define HAS_VECTORS 1
enum { BLOCK = 16 };
#endif

enum { PAIRS = BLOCK / 2 };

typedef uint8_t bytes __attribute__((vector_size(BLOCK)));
typedef int8_t signed_bytes __attribute__((vector_size(BLOCK))); /* cheaper to compare */
typedef uint16_t pairs __attribute__((vector_size(BLOCK)));
typedef uint64_t words __attribute__((vector_size(BLOCK)));

/* Each instruction set defines these two helpers.
 * first_set returns the index of the first nonzero byte in a vector, or BLOCK if there is none.
 * store_marked packs into `cells` the lanes of `values` that are selected by `marks`, and returns
 * their count. It may write garbage after the last one. */
#ifdef __x86_64__
static uint8_t places_of_bits[256][8];

static void prepare(void) {
    for (size_t bits = 0; !places_of_bits[255][7] && bits < 256; bits++)
        for (uint8_t bit = 0, count = 0; bit < 8; bit++)
            if (bits >> bit & 1)
                places_of_bits[bits][count++] = bit;
}

VECTOR_CODE static inline size_t first_set(bytes mask) {
    unsigned bits = (unsigned)_mm256_movemask_epi8((__m256i)mask);
    return bits ? (size_t)__builtin_ctz(bits) : BLOCK;
}

VECTOR_CODE static inline size_t store_half(uint8_t *cells, __m128i values, uint8_t marks) {
    __m128i places = _mm_loadl_epi64((const void *)places_of_bits[marks]);
    _mm_storel_epi64((void *)cells, _mm_shuffle_epi8(values, places));
    return (size_t)__builtin_popcount(marks);
}

VECTOR_CODE static inline size_t store_marked(uint8_t *cells, pairs values, pairs marks) {
    __m256i packed = _mm256_packus_epi16((__m256i)values, (__m256i)marks);
    unsigned bits = (unsigned)_mm256_movemask_epi8(packed);
    size_t count = store_half(cells, _mm256_castsi256_si128(packed), (uint8_t)(bits >> 8));
    return count +
           store_half(cells + count, _mm256_extracti128_si256(packed, 1), (uint8_t)(bits >> 24));
}
#else
static void prepare(void) {}

static inline size_t first_set(bytes mask) {
    for (size_t i = 0; i < BLOCK / 8; i++)
        if (((words)mask)[i])
            return i * 8 + (size_t)__builtin_ctzll(((words)mask)[i]) / 8;
    return BLOCK;
}

static inline size_t store_marked(uint8_t *cells, pairs values, pairs marks) {
    size_t count = 0;
    for (size_t i = 0; i < PAIRS; i++) {
        cells[count] = (uint8_t)values[i];
        count += marks[i] & 1;
    }
    return count;
}
#endif

VECTOR_CODE static inline bytes load(const void *from) {
    bytes block;
    memcpy(&block, from, sizeof block);
    return block;
}

/* Merges each two adjacent bytes into one 16-bit lane. At most one of the two is nonzero, since two
 * numbers cannot end on adjacent bytes. */
VECTOR_CODE static inline pairs either_byte(bytes block) {
    return ((pairs)block | (pairs)block >> 8) & 0xff;
}

VECTOR_CODE static size_t read_blocks(const char **text, uint8_t *cells, size_t room) {
    const char *at = *text;
    size_t count = 0;
    /* Hide these constants from gcc, which would turn two multiplications into eight shifts and
     * additions. */
    pairs ten = (pairs){0} + 10, hundred = (pairs){0} + 100;
    __asm__("" : "+m"(ten), "+m"(hundred));
    for (; count + PAIRS <= room; at += BLOCK) {
        /* At every byte, compute the number that would end there. Later, keep only the results at
         * bytes where a number does end. */
        bytes next = load(at + 1), ones = load(at) - '0';
        bytes tens = load(at - 1) - '0', hundreds = load(at - 2) - '0';
        bytes has_one = (bytes)(ones <= 9), has_two = has_one & (bytes)(tens <= 9);
        bytes has_three = has_two & (bytes)(hundreds <= 9);
        hundreds &= has_three;
        /* In a valid number, tens * 10 and hundreds * 100 each fit in a byte. So one 16-bit
         * multiplication handles two bytes, with no carry between them. */
        bytes below_hundred = (bytes)((pairs)(tens & has_two) * ten) + ones;
        bytes values = (bytes)((pairs)hundreds * hundred) + below_hundred;

        bytes is_space = (bytes)(next == ' '), is_digit = (bytes)(next - '0' <= 9);
        bytes too_large = (bytes)((signed_bytes)hundreds - ((signed_bytes)below_hundred > 55) > 2);
        bytes is_last = has_one & is_space;
        size_t plain = first_set(~(is_space | is_digit) | (has_three & is_digit) | too_large);
        if (plain < BLOCK) {
            uint8_t before[2 * BLOCK] = {0};
            memset(before, UINT8_MAX, BLOCK);
            is_last &= load(before + BLOCK - plain);
        }
        count += store_marked(cells + count, either_byte(values & is_last), either_byte(is_last));
        if (plain < BLOCK) {
            at += plain;
            break;
        }
    }
    /* Back up to the space before any partly read number, so that the caller parses all of it. */
    while (*at != ' ')
        at--;
    *text = at;
    return count;
}

/* Like read_blocks, but parses one number at a time, without SIMD. It reads the last few cells of a
 * grid, so its speed matters in files of many small grids. */
static size_t read_singly(const char **text, uint8_t *cells, size_t room) {
    for (size_t count = 0; count < room; count++) {
        const char *first = *text + 1, *at = first;
        unsigned value = 0;
        for (; at < first + 3 && *at >= '0' && *at <= '9'; at++)
            value = value * 10 + (unsigned)(*at - '0');
        if (at == first || *at != ' ' || value > UINT8_MAX)
            return count;
        cells[count] = (uint8_t)value;
        *text = at;
    }
    return room;
}

size_t read_plain_cells(const char **text, uint8_t *cells, size_t room) {
    prepare();
    size_t count = HAS_VECTORS ? read_blocks(text, cells, room) : 0;
    return count + read_singly(text, cells + count, room - count);
}
