#include "memory_limit.h"

#include "files.h"

#include <stdlib.h>

/* Returns the number after `label` in a file, or SIZE_MAX if there is none, as for a limit of
 * "max". */
static size_t number_in(const char *path, const char *label) {
    const char *at = file_exists(path) ? strstr(read_file(path), label) : NULL;
    char *end = NULL;
    size_t number = at ? strtoull(at + strlen(label), &end, 10) : 0;
    return at && end > at + strlen(label) ? number : SIZE_MAX;
}

/* Returns the lowest memory limit of a cgroup and its ancestors, or SIZE_MAX if there is none.
 * `line` is a line of /proc/self/cgroup, in the form ID:CONTROLLERS:PATH. */
static size_t cgroup_limit(const char *line) {
    size_t limit = SIZE_MAX;
    const char *path = strchr(line, '/');
    if (!path || (!strstr(line, "::/") && !strstr(line, ":memory:")))
        return limit;
    for (const char *below = ""; strcmp(path, below) != 0; below = path, path = folder_of(path)) {
        const char *version_1 = format("/sys/fs/cgroup/memory%s/memory.limit_in_bytes", path);
        const char *version_2 = format("/sys/fs/cgroup%s/memory.max", path);
        limit = smaller(limit, smaller(number_in(version_1, ""), number_in(version_2, "")));
    }
    return limit;
}

size_t available_memory(void) {
    const size_t kib = number_in("/proc/meminfo", "MemAvailable:");
    size_t bytes = kib == SIZE_MAX ? 0 : kib * 1024;
    const char *lines = file_exists("/proc/self/cgroup") ? read_file("/proc/self/cgroup") : "";
    while (*lines)
        bytes = smaller(bytes, cgroup_limit(take_line(&lines)));
    return bytes;
}
