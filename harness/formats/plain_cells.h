/* The reader's fast path: numbers of 0..255 between single or repeated spaces, in vectors. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* It may look this far before the text, and this far past the first byte that it cannot take. */
enum { PLAIN_MARGIN = 64 };

/* `*text` points at a space. Stores at most `room` cells, moves `*text` past them, and returns
 * their count. It stops early, between two cells, near anything that is not plain. */
size_t read_plain_cells(const char **text, uint8_t *cells, size_t room);
