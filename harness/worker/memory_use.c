#include "memory_use.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier): ASan's name; it is NULL without ASan */
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);

/* Returns how many bytes of data and stack the process has, from the sixth field of
 * /proc/self/statm. This runs before and after every kernel call, so it must not allocate. */
static size_t writable_bytes(void) {
    static int statm = -1;
    if (statm < 0)
        statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    char line[128] = "", *at = line;
    size_t pages = 0;
    if (pread(statm, line, sizeof line - 1, 0) > 0)
        for (int field = 0; field < 6; field++)
            pages = strtoull(at, &at, 10);
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}

memory_use current_memory_use(void) {
    /* ASan keeps freed memory mapped on purpose, so under ASan count only the allocated bytes. */
    if (__sanitizer_get_current_allocated_bytes)
        return (memory_use){__sanitizer_get_current_allocated_bytes(), 0};
    struct mallinfo2 heap = mallinfo2();
    return (memory_use){heap.uordblks + heap.hblkhd, writable_bytes()};
}

size_t memory_growth(memory_use since) {
    memory_use now = current_memory_use();
    if (now.allocated > since.allocated)
        return now.allocated - since.allocated;
    return now.mapped > since.mapped ? now.mapped - since.mapped : 0;
}

void limit_new_memory(size_t bytes) {
    static struct rlimit original;
    if (!original.rlim_max)
        getrlimit(RLIMIT_DATA, &original);
    struct rlimit wanted = {writable_bytes() + bytes, original.rlim_max};
    setrlimit(RLIMIT_DATA, bytes && wanted.rlim_cur < original.rlim_cur ? &wanted : &original);
}
