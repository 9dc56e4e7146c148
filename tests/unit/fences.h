/* Blocks of memory that show an overrun. One end touches an unmapped page, so that a read shows
 * too, and the other has canary bytes. The pages are mapped once, since tests take thousands. */
#pragma once

#include "testing.h"

#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>

enum { FENCED_BYTES = 16 << 20, GUARD_BYTES = 1 << 20, CANARY_BYTES = 256, POISON = 0x5a };

/* Holds one block at a time. */
typedef struct {
    uint8_t *pages, *block;
    size_t size;
} fence;

static inline uint8_t *canaries_start(const fence *self) {
    return self->block - self->pages < CANARY_BYTES ? self->pages : self->block - CANARY_BYTES;
}

static inline uint8_t *canaries_end(const fence *self) {
    uint8_t *end = self->block + self->size, *limit = self->pages + FENCED_BYTES;
    return limit - end < CANARY_BYTES ? limit : end + CANARY_BYTES;
}

/* A block full of POISON, against the page after it or else the page before it. */
static inline void *fenced(fence *self, size_t size, size_t alignment, bool at_end) {
    if (!self->pages) {
        uint8_t *all = mmap(NULL, FENCED_BYTES + 2 * GUARD_BYTES, PROT_NONE,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert_true(all != MAP_FAILED);
        self->pages = all + GUARD_BYTES;
        assert_int_equal(mprotect(self->pages, FENCED_BYTES, PROT_READ | PROT_WRITE), 0);
    }
    assert_in_range(size, 0, FENCED_BYTES);
    self->block = self->pages + (at_end ? (FENCED_BYTES - size) / alignment * alignment : 0);
    self->size = size;
    memset(canaries_start(self), POISON, (size_t)(canaries_end(self) - canaries_start(self)));
    return self->block;
}

static inline bool is_poison(const uint8_t *start, const uint8_t *end) {
    unsigned differences = 0;
    for (; start < end; start++)
        differences |= *start ^ (unsigned)POISON;
    return !differences;
}

static inline bool fence_held(const fence *self) {
    return is_poison(canaries_start(self), self->block) &&
           is_poison(self->block + self->size, canaries_end(self));
}
