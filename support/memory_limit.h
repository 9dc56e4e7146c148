#pragma once

#include <stddef.h>

/* Returns how many bytes this process could allocate without swapping or exceeding a cgroup
 * limit. */
size_t available_memory(void);
