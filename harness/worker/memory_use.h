/* How much memory this process holds. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t allocated; /* bytes from malloc that are not yet freed */
    size_t mapped;    /* writable bytes, which also covers mmap and the stacks of threads */
} memory_use;

memory_use current_memory_use(void);

/* The bytes gained since then, or 0. */
size_t memory_growth(memory_use since);

/* Makes allocations fail once they add this many bytes. 0 takes the limit away again. */
void limit_new_memory(size_t bytes);
