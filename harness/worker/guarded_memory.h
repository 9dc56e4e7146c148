/* Maps memory with a wide inaccessible margin on each side, so that an out-of-bounds access
 * faults. */
#pragma once

#include "support/basics.h"

typedef struct {
    char *start; /* NULL if there is no mapping */
    size_t size;
} guarded_memory;

enum { GUARD_BYTES = 1 << 27 };

/* Replaces any old mapping with at least `size` writable bytes, which take memory only once they
 * are touched. False if the system refuses. */
bool try_guarded_map(guarded_memory *self, size_t size);

/* Like try_guarded_map, but exits with an error if the mapping fails. */
void guarded_map(guarded_memory *self, size_t size);

void guarded_unmap(guarded_memory *self);

/* Whether the address is in the mapping or its margins. */
bool guarded_covers(const guarded_memory *self, const void *address);

size_t whole_pages(size_t bytes);
