/* Allocation functions that exit with an error message when memory runs out. */
#include "basics.h"

#include <stdlib.h>

static void *required(void *memory, size_t bytes) {
    if (!memory)
        fail("out of memory: cannot get %zu bytes", bytes);
    return memory;
}

void *allocate(size_t count, size_t size) {
    return required(calloc(larger(count, 1), size), count * size);
}

void *reallocate(void *memory, size_t count, size_t size) {
    return required(reallocarray(memory, larger(count, 1), size), count * size);
}

void *make_room(void *items, size_t count, size_t size) {
    bool full = (count & (count - 1)) == 0;
    return full ? reallocate(items, 2 * count, size) : items;
}

void *keep_until_exit(void *memory) {
    static LIST_OF(void *) kept;
    if (!memory)
        fail("out of memory");
    APPEND(&kept, memory);
    return memory;
}
