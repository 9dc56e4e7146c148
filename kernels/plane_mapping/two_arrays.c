/* Finds the best total when every move goes to the next line (row or column), in plain C that
 * compilers can vectorise. The cells of a line do not depend on each other, so each line is a
 * simple loop from one array of 32-bit totals to another. */
#include "loops.h"

#include <stdlib.h>
#include <string.h>

/* The totals of the previous line (`from`) and of the current one (`to`). Both have an extra entry
 * at -1 and at `width`. These hold INT32_MIN, so that the loop needs no special case at the ends of
 * a line. */
typedef struct {
    int32_t *from, *to;
} arrays;

/* Hides where a pointer came from. If clang sees that each total is read three times, it carries
 * two of them from one turn of the loop to the next, and then cannot vectorise the loop. */
ALWAYS_INLINE const int32_t *unrelated(const int32_t *totals) {
    __asm__("" : "+r"(totals));
    return totals;
}

/* Computes one line, and returns the arrays swapped. The cell at a position is bytes[at] if `words`
 * is NULL, and otherwise the low byte of words[at] >> shift. */
ALWAYS_INLINE arrays next_line(unsigned variant, arrays totals, size_t width, const uint8_t *bytes,
                               const uint32_t *words, unsigned shift) {
    const int32_t *left = unrelated(totals.from - 1), *right = unrelated(totals.from + 1);
    for (size_t at = 0; at < width; at++) {
        int32_t cell = words ? (int32_t)(words[at] >> shift & UINT8_MAX) : bytes[at];
        totals.to[at] =
            max32(max32(left[at], totals.from[at]), right[at]) + (variant & NEGATED ? -cell : cell);
    }
    return (arrays){totals.to, totals.from};
}

/* Computes `count` lines that are columns of the grid, where `count` is 1 or 4. Each row's `count`
 * cells are first packed into one entry of `words`, so that the loop reads consecutive memory. */
ALWAYS_INLINE arrays next_columns(unsigned variant, arrays totals, const grid_plane *plane,
                                  size_t line, unsigned count, uint32_t *words) {
    const uint8_t *row = plane->cells + line;
    UNROLLED_TWICE
    for (size_t at = 0; at < plane->width; at++, row += plane->cell_pitch) {
        uint32_t word = 0;
        memcpy(&word, row, count);
        words[at] = word;
    }
    for (unsigned i = 0; i < count; i++)
        totals = next_line(variant, totals, plane->width, NULL, words,
                           8 * (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 3 - i : i));
    return totals;
}

/* Computes every line, and returns the last line's greatest total. For a transposed plane, the
 * memory after totals.to is the `words` buffer of next_columns(). */
ALWAYS_INLINE int32_t roll(unsigned variant, grid_plane plane, bool blocked, arrays totals) {
    size_t width = plane.width, line = 0;
    uint32_t *words = (uint32_t *)totals.to + width + 1;
    totals.from[-1] = totals.to[-1] = totals.from[width] = totals.to[width] = INT32_MIN;
    for (size_t at = 0; at < width; at++)
        totals.from[at] = 0;

    for (; !plane.transposed && line < plane.lines; line++)
        totals = next_line(variant, totals, width, plane.cells + line * plane.line_pitch, NULL, 0);
    for (; blocked && line + 4 <= plane.lines; line += 4)
        totals = next_columns(variant, totals, &plane, line, 4, words);
    for (; line < plane.lines; line++)
        totals = next_columns(variant, totals, &plane, line, 1, words);

    int32_t best = INT32_MIN;
    for (size_t at = 0; at < width; at++)
        best = max32(best, totals.from[at]);
    return best;
}

gridpath_status gridpath_roll_two_arrays(const grid_plane *plane, bool blocked, int64_t *total) {
    int32_t *memory = malloc((plane->transposed ? 3 : 2) * (plane->width + 2) * sizeof *memory);
    if (!memory)
        return GRIDPATH_NO_MEMORY;
    arrays totals = {memory + 1, memory + plane->width + 3};
    *total = plane->variant & NEGATED ? -roll(NEGATED, *plane, blocked, totals)
                                      : roll(0, *plane, blocked, totals);
    free(memory);
    return GRIDPATH_OK;
}
