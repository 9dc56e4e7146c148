/* Fills grids with the test patterns from PATTERN_ZIGZAG on, which patterns.h describes. A ridge is
 * a chain of cells that are better than the rest, so that the best path follows it. */
#include "patterns.h"

/* A grid being drawn on, addressed by line and position. Lines are rows, or columns if `across`. */
typedef struct {
    grid *cells;
    size_t lines, width;
    bool across, other_way, sunken;
    uint64_t amount;
    value_range values;
    rng random;
} canvas;

static void put(canvas *self, size_t line, size_t position, int64_t value) {
    size_t index = self->across ? position * self->lines + line : line * self->width + position;
    set_cell(self->cells, index, clamp_value(value, self->values));
}

static void flatten(canvas *self, int32_t value) {
    for (size_t i = 0, count = cell_count(self->cells); i < count; i++)
        set_cell(self->cells, i, value);
}

/* Draws a diagonal ridge that bounces between the grid's sides. At each side it runs straight for a
 * random number of lines. So if a kernel splits the grid into tiles, each crossing enters them at a
 * different offset. */
static void draw_zigzag(canvas *self) {
    enum { LONGEST_REST = 15 };
    flatten(self, self->sunken ? self->values.high : self->values.low);
    size_t position = (size_t)(self->amount % self->width), rest = 0;
    bool backward = self->other_way;
    for (size_t line = 0; line < self->lines; line++) {
        put(self, line, position, self->sunken ? self->values.low : self->values.high);
        if (rest > 0) {
            rest--;
        } else if (position == (backward ? 0 : self->width - 1)) {
            backward = !backward;
            rest = random_below(&self->random, LONGEST_REST);
        } else {
            position = backward ? position - 1 : position + 1;
        }
    }
}

int64_t lead_of(uint64_t amount) {
    static const int bits[LEAD_COUNT / LEADS_PER_LIMIT] = {7, 8, 15, 16, 31, 32};
    return ((int64_t)1 << bits[amount % LEAD_COUNT / LEADS_PER_LIMIT]) - 1 +
           (int64_t)(amount % LEADS_PER_LIMIT);
}

/* Draws PATTERN_LEAD: a straight ridge along one side of the grid, which adds lead_of(amount) to a
 * path's total. A kernel that works in tiles comes closest to overflow at the end of a tile. So the
 * ridge ends on the grid's last line (row or column), where a tile of any size must end. */
static void draw_lead(canvas *self) {
    int32_t low = self->values.low, high = self->values.high;
    flatten(self, self->sunken ? high : low);
    int64_t owed = lead_of(self->amount);
    for (size_t line = self->lines; line-- > 0 && owed > 0; owed -= (int64_t)high - low)
        put(self, line, self->other_way ? 0 : self->width - 1,
            self->sunken ? high - owed : low + owed);
}

/* Draws a run of high cells and then a run of low ones, so that the totals rise and fall back. This
 * catches a kernel that checks for overflow only at the ends of a stretch of cells. */
static void draw_hump(canvas *self) {
    int32_t level = clamp_value(0, self->values);
    flatten(self, level);
    int64_t up = (int64_t)self->values.high - level, down = (int64_t)level - self->values.low;
    int64_t rise = up == 0 || (down > 0 && down < up) ? down : up;
    size_t half = larger((size_t)(self->amount % (self->width / 2 + 1)), 1);
    size_t length = smaller(2 * half, self->width);
    size_t start = random_below(&self->random, self->width - length + 1);
    size_t line = self->other_way ? random_below(&self->random, self->lines) : 0;
    for (size_t i = 0; i < length; i++)
        put(self, line, start + i, (i < half) != self->sunken ? level + rise : level - rise);
}

/* Fills the grid with patches, each constant or random, and each with its own range of values. The
 * first patch has the smallest range. */
static void draw_patches(canvas *self) {
    size_t height = self->lines / (1 + random_below(&self->random, 5)) + 1;
    size_t width = self->width / (2 + random_below(&self->random, 5)) + 1;
    int32_t level = clamp_value(0, self->values);
    for (size_t top = 0; top < self->lines; top += height) {
        for (size_t left = 0; left < self->width; left += width) {
            static const int64_t scales[] = {1, 100, 255, 32767, 1 << 20, UINT32_MAX, UINT32_MAX};
            int64_t scale = top + left == 0 ? 1 : RANDOM_ITEM(&self->random, scales);
            int32_t low = clamp_value(level - scale, self->values);
            int32_t high = clamp_value(level + scale, self->values);
            if (random_below(&self->random, 2))
                low = high = random_below(&self->random, 2) ? high : low;
            for (size_t line = top; line < smaller(top + height, self->lines); line++)
                for (size_t at = left; at < smaller(left + width, self->width); at++)
                    put(self, line, at, random_between(&self->random, low, high));
        }
    }
}

static void draw_slopes(canvas *self) {
    int64_t low = self->values.low, span = (int64_t)self->values.high - low;
    bool backward = self->other_way;
    for (size_t line = 0, turn = 0; line < self->lines; line++) {
        if (line == turn) {
            backward = !backward;
            turn += random_magnitude(&self->random, self->lines);
        }
        for (size_t at = 0; at < self->width; at++)
            put(self, line, backward ? self->width - 1 - at : at,
                low + span * (int64_t)at / (int64_t)self->width);
    }
}

void draw_figure(const grid_spec *spec, grid *cells) {
    bool across = spec->seed & FIGURE_ACROSS;
    canvas self = {.cells = cells,
                   .lines = across ? cells->cols : cells->rows,
                   .width = across ? cells->rows : cells->cols,
                   .across = across,
                   .other_way = spec->seed & FIGURE_OTHER_WAY,
                   .sunken = spec->seed & FIGURE_SUNKEN,
                   .amount = spec->seed / FIGURE_FLAGS,
                   .values = spec->values,
                   .random = {spec->seed}};
    if (spec->pattern == PATTERN_ZIGZAG)
        draw_zigzag(&self);
    else if (spec->pattern == PATTERN_LEAD)
        draw_lead(&self);
    else if (spec->pattern == PATTERN_HUMP)
        draw_hump(&self);
    else if (spec->pattern == PATTERN_PATCHES)
        draw_patches(&self);
    else
        draw_slopes(&self);
}
