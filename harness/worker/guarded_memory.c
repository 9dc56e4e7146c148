#include "guarded_memory.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

size_t whole_pages(size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return (bytes + page - 1) / page * page;
}

void guarded_unmap(guarded_memory *self) {
    if (self->start)
        munmap(self->start - GUARD_BYTES, self->size + 2 * (size_t)GUARD_BYTES);
    *self = (guarded_memory){0};
}

bool try_guarded_map(guarded_memory *self, size_t size) {
    guarded_unmap(self);
    size = whole_pages(size);
    char *all = mmap(NULL, size + 2 * (size_t)GUARD_BYTES, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (all == MAP_FAILED)
        return false;
    *self = (guarded_memory){all + GUARD_BYTES, size};
    if (mprotect(self->start, size, PROT_READ | PROT_WRITE) != 0)
        guarded_unmap(self);
    return self->start;
}

void guarded_map(guarded_memory *self, size_t size) {
    if (!try_guarded_map(self, size))
        fail("out of memory: cannot map %zu bytes: %s", size, strerror(errno));
}

bool guarded_covers(const guarded_memory *self, const void *address) {
    uintptr_t from_margin = (uintptr_t)address - ((uintptr_t)self->start - GUARD_BYTES);
    return self->start && from_margin < self->size + 2 * (size_t)GUARD_BYTES;
}
