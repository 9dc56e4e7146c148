/* Seeded random numbers, by SplitMix64 (Steele, Lea and Flood). The output of `gridpath gen` and
 * the saved fuzz inputs depend on these exact sequences. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} rng;

static inline uint64_t random_bits(rng *self) {
    uint64_t bits = self->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* Returns a number from 0 to count - 1. `count` must be at most 2^32. */
static inline size_t random_below(rng *self, uint64_t count) {
    return (size_t)((random_bits(self) >> 32) * count >> 32);
}

static inline int32_t random_between(rng *self, int32_t low, int32_t high) {
    return (int32_t)(low + (int64_t)random_below(self, (uint64_t)((int64_t)high - low) + 1));
}

/* Returns a uniform random number in [0, 1). */
static inline double random_fraction(rng *self) {
    return (double)(random_bits(self) >> 11) * 0x1p-53;
}

/* Returns a number from 1 to `limit`, roughly log-uniform, so that small numbers are common. */
static inline size_t random_magnitude(rng *self, size_t limit) {
    size_t octaves = (size_t)(64 - __builtin_clzll(limit));
    size_t ceiling = (size_t)2 << random_below(self, octaves);
    return 1 + random_below(self, ceiling < limit ? ceiling : limit);
}

static inline void random_order(rng *self, size_t *order, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t other = random_below(self, i + 1);
        order[i] = i;
        order[i] = order[other];
        order[other] = i;
    }
}

#define RANDOM_ITEM(self, array) ((array)[random_below(self, sizeof(array) / sizeof((array)[0]))])
