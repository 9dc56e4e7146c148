#pragma once

#include <stddef.h>

/* The bytes that this process could take without swapping, within the limits of its cgroups. */
size_t available_memory(void);
