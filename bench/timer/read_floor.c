/* Reads a grid's bytes as fast as possible. The time that this takes, the "read floor", is a lower
 * bound on the time of a kernel that reads every cell. */
#include "timer.h"

/* Defines a function that XORs all the bytes, with vectors of `width` bytes. Each width needs its
 * own function, since the compiler keeps vectors wider than the CPU's in memory. */
#define READ_LOOP(name, width, attributes)                                                         \
    attributes static int64_t name(const uint8_t *bytes, size_t size) {                            \
        typedef uint64_t words __attribute__((vector_size(width), aligned(1), may_alias));         \
        const words *at = (const words *)bytes;                                                    \
        words even = {0}, odd = {0};                                                               \
        size_t pairs = size / (2 * sizeof(words));                                                 \
        _Pragma("GCC unroll 4") for (size_t i = 0; i < pairs; i++) {                               \
            even ^= at[2 * i];                                                                     \
            odd ^= at[2 * i + 1];                                                                  \
        }                                                                                          \
        uint64_t all = 0;                                                                          \
        for (size_t i = 0; i < (width) / sizeof all; i++)                                          \
            all ^= even[i] ^ odd[i];                                                               \
        for (size_t i = pairs * 2 * sizeof(words); i < size; i++)                                  \
            all ^= bytes[i];                                                                       \
        return (int64_t)all;                                                                       \
    }

READ_LOOP(read_16, 16, )
#ifdef __x86_64__
READ_LOOP(read_32, 32, __attribute__((target("avx2"))))
READ_LOOP(read_64, 64, __attribute__((target("avx512f"))))
#endif

int64_t read_every_byte(const void *bytes, size_t size) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return read_64(bytes, size);
    if (__builtin_cpu_supports("avx2"))
        return read_32(bytes, size);
#endif
    return read_16(bytes, size);
}
