#pragma once

#include <stddef.h>
#include <stdint.h>

/* Reads every byte once with the CPU's widest loads: no kernel that must see them can be faster. */
int64_t read_every_byte(const void *bytes, size_t size);
