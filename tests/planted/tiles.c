/* Faults of tiled and narrow kernels, with sizes that the plans do not know. */
#include "planted.h"

#include <string.h>

static const int64_t WALL = INT64_MIN / 2;

typedef struct {
    size_t width, height;           /* of a tile, without its overlaps */
    size_t left_short, right_short; /* what the overlaps lack */
    int64_t lane_limit;             /* the greatest lead that a tile's lanes hold; 0: any */
    int64_t believed_limit;         /* a tile that may pass this one does without lanes */
    bool trusts_first_tile;         /* and takes its lead for every tile's */
} tiling;

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Gains along the problem's lines, so that one sweep serves seam and goldmine, and both goals. */
static int64_t gain(const gridpath_task *task, size_t line, size_t at) {
    int64_t value = task->problem == GRIDPATH_SEAM ? cell(task, line, at) : cell(task, at, line);
    return task->goal == GRIDPATH_MAX ? value : UINT8_MAX - value;
}

static int64_t lowest_of(const int64_t *totals, size_t count) {
    int64_t lowest = totals[0];
    for (size_t i = 1; i < count; i++)
        lowest = -most(-lowest, -totals[i]);
    return lowest;
}

static int64_t highest_of(const int64_t *totals, size_t count) {
    int64_t highest = totals[0];
    for (size_t i = 1; i < count; i++)
        highest = most(highest, totals[i]);
    return highest;
}

static void advance(const gridpath_task *task, size_t line, size_t start, size_t count,
                    int64_t *totals) {
    int64_t left = WALL;
    for (size_t i = 0; i < count; i++) {
        int64_t best = most(most(left, totals[i]), i + 1 < count ? totals[i + 1] : WALL);
        left = totals[i];
        totals[i] = best + gain(task, line, start + i);
    }
}

static gridpath_status sweep(const gridpath_task *task, int64_t *total, tiling tiles) {
    size_t lines = task->problem == GRIDPATH_SEAM ? task->rows : task->cols;
    size_t width = task->rows + task->cols - lines;
    int64_t *from = calloc(3 * width, sizeof *from);
    if (!from)
        return GRIDPATH_NO_MEMORY;
    int64_t *to = from + width, *tile = to + width, lead = 0;
    for (size_t first = 0; first < lines; first += tiles.height) {
        size_t height = least(tiles.height, lines - first);
        for (size_t low = 0; low < width; low += tiles.width) {
            size_t start = low - least(low, tiles.height - tiles.left_short);
            size_t count =
                least(low + tiles.width + tiles.height - tiles.right_short, width) - start;
            memcpy(tile, from + start, count * sizeof *tile);
            int64_t base = lowest_of(tile, count);
            if (low == 0 || !tiles.trusts_first_tile)
                lead = highest_of(tile, count) - base;
            for (size_t line = first; line < first + height; line++)
                advance(task, line, start, count, tile);
            if (lead + (int64_t)height * UINT8_MAX <= tiles.believed_limit)
                for (size_t i = 0; i < count; i++)
                    tile[i] = base + (tile[i] - base) % (tiles.lane_limit + 1);
            memcpy(to + low, tile + (low - start), least(tiles.width, width - low) * sizeof *to);
        }
        memcpy(from, to, width * sizeof *from);
    }
    int64_t best = highest_of(from, width);
    free(from);
    return give(total, task->goal == GRIDPATH_MAX ? best : (int64_t)lines * UINT8_MAX - best);
}

#define TILED(name, ...)                                                                           \
    KERNEL(name) {                                                                                 \
        return sweep(task, total, (tiling){__VA_ARGS__});                                          \
    }

TILED(sound_tiles, 333, 27, .lane_limit = UINT16_MAX, .believed_limit = UINT16_MAX)
TILED(short_left, 53, 19, .left_short = 1)
TILED(short_right, 117, 23, .right_short = 1)
TILED(short_wide, 1000, 50, .right_short = 1)
TILED(unsigned_lead, 701, 37, .lane_limit = UINT16_MAX, .believed_limit = UINT16_MAX + 1)
TILED(signed_lead, 701, 29, .lane_limit = INT16_MAX, .believed_limit = INT16_MAX + 1)
TILED(first_tile, 2777, 45, .lane_limit = UINT16_MAX, .believed_limit = UINT16_MAX,
      .trusts_first_tile = true)

/* Adds up in 32 bits where every cell fits 16, except in a single column. */
KERNEL(long_total) {
    bool narrow = task->cols > 1;
    for (size_t row = 0; row < task->rows; row++)
        for (size_t col = 0; col < task->cols; col++)
            narrow &= llabs(cell(task, row, col)) <= UINT16_MAX;
    return give(total, narrow ? (int32_t)right_total(task) : right_total(task));
}

GRIDPATH_KERNELS(ENTRY(sound_tiles, GRIDPATH_SEAM, .goal = GRIDPATH_MIN, .max_side = 1000),
                 ENTRY(short_left, GRIDPATH_SEAM),
                 ENTRY(short_right, GRIDPATH_GOLDMINE, .goal = GRIDPATH_MIN),
                 ENTRY(short_wide, GRIDPATH_SEAM), ENTRY(unsigned_lead, GRIDPATH_SEAM),
                 ENTRY(signed_lead, GRIDPATH_GOLDMINE, .goal = GRIDPATH_MIN),
                 ENTRY(first_tile, GRIDPATH_SEAM),
                 ENTRY(long_total, GRIDPATH_SEAM, .type = GRIDPATH_I32))
