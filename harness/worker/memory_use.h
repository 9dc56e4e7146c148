/* Measures and limits how much memory this process holds. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t allocated; /* bytes from malloc that are not yet freed */
    size_t mapped;    /* all writable bytes, including mmap'd memory and thread stacks */
} memory_use;

memory_use current_memory_use(void);

/* Returns how many bytes memory use has grown by since the reading `since`, or 0 if it has not
 * grown. */
size_t memory_growth(memory_use since);

/* Makes allocations fail once this many more bytes are in use. 0 removes the limit. */
void limit_new_memory(size_t bytes);
