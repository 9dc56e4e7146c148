/* Minimum, maximum and rounding for integers. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline int32_t max32(int32_t a, int32_t b) {
    return a > b ? a : b;
}
static inline int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}
static inline int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}
static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}
static inline size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}
