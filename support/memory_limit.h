#pragma once

#include <stddef.h>

/* Returns the bytes that this process could allocate without swapping or exceeding a cgroup
 * limit. */
size_t available_memory(void);
