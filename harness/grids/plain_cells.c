#include "plain_cells.h"

#include <string.h>

enum { BLOCK = 16, PAIRS = BLOCK / 2 };

typedef uint8_t bytes __attribute__((vector_size(BLOCK)));
typedef uint16_t pairs __attribute__((vector_size(BLOCK)));
typedef uint64_t halves __attribute__((vector_size(BLOCK)));

static inline bytes digits_at(const char *text) {
    bytes block;
    memcpy(&block, text, sizeof block);
    return block - '0';
}

size_t read_plain_cells(const char **text, uint8_t *cells, size_t room) {
    const uint8_t space = (uint8_t)(' ' - '0');
    const char *at = *text;
    size_t count = 0;
    for (; count + PAIRS <= room; at += BLOCK) {
        /* Every byte is treated as the last digit of a number, and kept only if it is. */
        bytes next = digits_at(at + 1), ones = digits_at(at);
        bytes tens = digits_at(at - 1), hundreds = digits_at(at - 2);
        bytes has_one = (bytes)(ones <= 9), has_two = has_one & (bytes)(tens <= 9);
        bytes has_three = has_two & (bytes)(hundreds <= 9);
        bytes below_hundred = (tens & has_two) * 10 + ones;
        hundreds &= has_three;

        bytes is_space = (bytes)(next == space), is_digit = (bytes)(next <= 9);
        bytes too_large = (bytes)(hundreds + ((bytes)(below_hundred > 55) & 1) > 2);
        halves trouble = (halves)(~(is_space | is_digit) | (has_three & is_digit) | too_large);
        if (trouble[0] | trouble[1])
            break;

        /* Two numbers cannot end side by side, so a pair of bytes yields at most one. */
        bytes is_last = has_one & is_space;
        pairs values = (pairs)((hundreds * 100 + below_hundred) & is_last),
              ends = (pairs)(is_last & 1);
        pairs packed = ((values | values >> 8) & 0xff) | ((ends | ends << 8) & 0x100);
        for (size_t i = 0; i < PAIRS; i++) {
            cells[count] = (uint8_t)packed[i];
            count += packed[i] >> 8;
        }
    }
    /* A number that runs past the last block is left whole for the caller. */
    while (*at != ' ')
        at--;
    *text = at;
    return count;
}
