/* Records the constants in a kernel's comparisons. harness/compiling/kernel_file.c links the kernel
 * with --wrap, which redirects the compiler's comparison hooks to this file. */
#include "constants.h"

#include "support/basics.h"

enum { BYTE, SHORT, INT, LONG, MEMORY, WIDTHS, CAPACITY = 512, SEEN_BITS = 16 };

/* The constants seen so far, in one ring buffer per operand width. The mutator copies consecutive
 * constants into neighbouring cells, to satisfy a test such as `a[i] == 7 && a[i + 1] == 9`.
 * Separate buffers keep the sanitizers' own comparisons, of other widths, from coming between
 * them. */
static struct {
    int64_t values[CAPACITY];
    size_t count;
} known[WIDTHS];

static void remember(int width, int64_t value) {
    known[width].values[known[width].count++ % CAPACITY] = value;
}

static bool is_news(const void *site, uint64_t value) {
    static bool seen[1 << SEEN_BITS];
    bool *slot = &seen[((uintptr_t)site * 31 + value) * 0x9e3779b97f4a7c15 >> (64 - SEEN_BITS)];
    bool news = !*slot;
    *slot = true;
    return news;
}

size_t pick_constants(rng *random, int64_t *values, size_t room) {
    for (size_t tries = 0, width = random_below(random, WIDTHS); tries < WIDTHS;
         tries++, width = (width + 1) % WIDTHS) {
        size_t count = smaller(known[width].count, CAPACITY);
        if (count == 0)
            continue;
        size_t first = random_below(random, count), taken = smaller(room, count - first);
        memcpy(values, known[width].values + first, taken * sizeof *values);
        return taken;
    }
    return 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker and the sanitizers choose these names */
#define WRAP_COMPARISON(bytes, width, type, as)                                                    \
    void __sanitizer_cov_trace_const_cmp##bytes(type constant, type other);                        \
    void __wrap___sanitizer_cov_trace_const_cmp##bytes(type constant, type other);                 \
    void __wrap___sanitizer_cov_trace_const_cmp##bytes(type constant, type other) {                \
        if ((constant || (width) == BYTE) && is_news(__builtin_return_address(0), constant))       \
            remember(width, (as)constant);                                                         \
        __sanitizer_cov_trace_const_cmp##bytes(constant, other);                                   \
    }

WRAP_COMPARISON(1, BYTE, uint8_t, uint8_t)
WRAP_COMPARISON(2, SHORT, uint16_t, uint16_t)
WRAP_COMPARISON(4, INT, uint32_t, int32_t)
WRAP_COMPARISON(8, LONG, uint64_t, int64_t)

/* Records the case labels of a switch. `cases` holds their number, their width in bits, and then
 * their values. */
void __sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases);
void __wrap___sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases);
void __wrap___sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases) {
    for (uint64_t i = 0, news = is_news(cases, 0); news && i < cases[0]; i++)
        remember(LONG, (int64_t)cases[2 + i]);
    __sanitizer_cov_trace_switch(value, cases);
}

/* Wraps memcmp, and records up to 32 bytes of each argument, since either may be the constant. */
int __wrap_memcmp(const void *left, const void *right, size_t size);
int __wrap_memcmp(const void *left, const void *right, size_t size) {
    for (int side = 0, news = is_news(__builtin_return_address(0), 0); news && side < 2; side++)
        for (size_t i = 0; i < smaller(size, 32); i++)
            remember(MEMORY, ((const uint8_t *)(side ? left : right))[i]);
    return memcmp(left, right, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */
