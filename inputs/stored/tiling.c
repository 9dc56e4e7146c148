/* Lists test grids for kernels that work in tiles (rectangular blocks of the grid) or narrow SIMD
 * lanes. A kernel that overlooks some paths gives a wrong total only if it overlooks every best
 * path. So most grids here have a single best path, steered through the places where such kernels
 * fail.
 *
 * - The "ridge" is the trail of good cells that this path follows.
 * - The "flat" cells are all the others, and have equal values.
 * - A "line" is a row if the ridge runs down the grid, or a column if it runs across.
 * - A "lead" is the margin by which the ridge's total beats the other paths. */
#include "stored.h"

/* The directions in which the problem's moves can go. A "line" is a row, or a column if
 * `across`. */
typedef struct {
    bool across;
    bool always_advances; /* no move stays in its line */
    bool never_returns;   /* no move goes to an earlier line */
    /* Whether any move to a later line also goes to a higher (`forward`) or a lower (`backward`)
     * position within the line. */
    bool forward, backward;
} heading;

typedef struct {
    const task_domain *domain;
    bool thorough;
    heading way;
    rng random;
    spec_list specs;
} tiler;

static heading heading_of(const problem_spec *problem, bool across) {
    /* If the moves are unknown, assume that they include a diagonal one. */
    heading way = {.across = across,
                   .always_advances = true,
                   .never_returns = true,
                   .forward = !has_rules(problem)};
    for (size_t row = 0; row < 2; row++) { /* odd rows may have moves of their own */
        move_span moves = moves_from_row(&problem->rules, row);
        FOR_EACH (move, &moves) {
            gridpath_move step = across ? (gridpath_move){move->right, move->down} : *move;
            way.always_advances &= step.down > 0;
            way.never_returns &= step.down >= 0;
            way.forward |= step.down > 0 && step.right > 0;
            way.backward |= step.down > 0 && step.right < 0;
        }
    }
    return way;
}

static shape shape_for(const tiler *self, size_t lines, size_t width) {
    return self->way.across ? (shape){width, lines} : (shape){lines, width};
}

/* Returns the two cell values of a grid with a ridge (a trail of good cells), as a range. A ridge
 * cell beats the other cells by `rise`, or by as much as the kernel's range of values allows. Each
 * other cell worsens the total by `toll`, which rewards paths with fewer such cells. */
static value_range ridge_values(const task_domain *domain, int64_t toll, int64_t rise) {
    int64_t wanted_low = domain->goal == GRIDPATH_MAX ? -toll : toll - rise;
    int32_t high = clamp_value(clamp_value(wanted_low, domain->values) + rise, domain->values);
    return (value_range){clamp_value(high - rise, domain->values), high};
}

static void add_figure(tiler *self, pattern kind, shape size, value_range values, bool other_way,
                       uint64_t amount) {
    unsigned flags = (self->way.across ? FIGURE_ACROSS : 0) | (other_way ? FIGURE_OTHER_WAY : 0) |
                     (self->domain->goal == GRIDPATH_MIN ? FIGURE_SUNKEN : 0);
    APPEND(&self->specs,
           (grid_spec){size, kind, values, figure_seed(flags, amount), .dressing = DRESSING_OPEN});
}

/* Adds a zigzag ridge. Its values are small, so that the kernel chooses its narrowest lanes. */
static void add_zigzag(tiler *self, size_t lines, size_t width, size_t start, bool backward) {
    add_figure(self, PATTERN_ZIGZAG, shape_for(self, lines, width),
               ridge_values(self->domain, 2, 3), backward, start);
}

/* Adds long zigzag ridges. Each crosses tile edges at every offset, so it tests small tiles of any
 * size. */
static void add_long_zigzags(tiler *self) {
    static const struct {
        size_t lines, width;
    } sizes[] = {{3000, 70}, {12000, 130}, {20000, 280}, {14000, 640}};
    for (size_t i = 0; i < (self->thorough ? COUNT_OF(sizes) : 1); i++)
        add_zigzag(self, sizes[i].lines, sizes[i].width, random_below(&self->random, 64), false);
}

/* Adds grids whose best path is a diagonal through a corner of a kernel's large tiles. There are
 * too many possible corners to try, so `tiles` lists likely sizes. Each entry covers tiles of that
 * `width`, with any height that divides `unit`. The width may include an overlap with the next
 * tile. `shift` moves the diagonal by a cell or two, in case the tiles start slightly off. */
static void add_round_slopes(tiler *self) {
    static const struct {
        size_t width, unit;
    } tiles[] = {{2048, 128}, {256, 64},   {512, 128}, {1024, 128}, {4096, 128}, {384, 96},
                 {768, 96},   {1536, 128}, {500, 100}, {1000, 100}, {2000, 100}};
    for (size_t i = 0; i < (self->thorough ? COUNT_OF(tiles) : 2); i++) {
        size_t edge = tiles[i].width, unit = tiles[i].unit;
        size_t lines = 3 * unit + 2, width = edge + unit + 40;
        for (size_t shift = 0;
             shift < (self->thorough ? 3 : 1) && edge < longest_side(self->domain); shift++) {
            size_t units_past = edge + unit < longest_side(self->domain) ? unit : 0;
            add_zigzag(self, lines, width, edge + units_past - shift, true);
            add_zigzag(self, lines, width, edge - 2 * unit + shift, false);
        }
    }
}

/* Adds grids with one diagonal ridge each, at successive offsets. A path that cannot turn back
 * crosses the grid only once, so each offset needs its own grid. */
static void add_single_slopes(tiler *self) {
    for (size_t start = 0; start < (self->thorough ? 24 : 2); start++)
        add_zigzag(self, 270, 270 + start, start, false);
}

/* Adds short diagonal ridges that cross each power-of-two position from 64 to 65,536, where a
 * kernel may split a line or overflow a 16-bit index. The other cells are 0, which keeps the
 * rounding tolerance small. */
static void add_far_crossings(tiler *self) {
    enum { LINES = 12, RISE = 100, LAST_EDGE = 1 << 16 };
    for (size_t edge = 64; edge <= LAST_EDGE && edge + LINES <= longest_side(self->domain);
         edge *= 2)
        for (size_t before = 3; before <= LINES - 3; before += 3)
            add_figure(self, PATTERN_ZIGZAG, shape_for(self, LINES, edge + LINES - before),
                       ridge_values(self->domain, 0, RISE), false, edge - before);
}

/* Adds a grid in which one path gets ahead of all others by the margin lead_of(which). The first
 * `delay` lines have equal cells. After them, that path gains `rise` per line, so the kernel must
 * accept two values `rise` apart.
 *
 * If moves can go backward along a line, other paths can branch off that path and share its gain.
 * The grid is then widened, so that about `width` cells of a line stay out of their reach. */
static void add_lead(tiler *self, uint64_t which, int64_t rise, size_t delay, size_t width) {
    value_range values = ridge_values(self->domain, 0, rise);
    int64_t length = lead_of(which) / rise + 1;
    if (length > (self->thorough ? 700 : 520))
        return;
    width += self->way.backward ? (size_t)length : 0;
    add_figure(self, PATTERN_LEAD, shape_for(self, (size_t)length + delay, width), values, false,
               which);
}

/* Adds grids in which one path's total beats the others by about the most that a SIMD lane can
 * hold. That margin builds up from a few large cells, or from hundreds of small ones. Each such
 * cell is just under a power of two, since a kernel is likely to allow no more in its narrow lanes.
 * The first of these cells is on a different line from grid to grid, to vary its place in a
 * tile. */
static void add_leads(tiler *self) {
    enum { PAST_FIRST_TILES = 4200, PAST_FIRST_TILE = 2100 };
    static const int step_bits[] = {2, 5, 7, 8, 9};
    int64_t span = (int64_t)self->domain->values.high - self->domain->values.low;
    for (uint64_t which = 0; which < LEAD_COUNT; which++) {
        uint64_t excess = which % LEADS_PER_LIMIT;
        int64_t limit = lead_of(which - excess) + 1, last_rise = 0;
        bool unsigned_limit = which / LEADS_PER_LIMIT % 2;
        for (size_t i = 0; i < COUNT_OF(step_bits); i++) {
            int64_t rise = (limit >> step_bits[i]) - 1;
            rise = rise < span ? rise : span;
            if (rise <= 0 || rise == last_rise || (!self->thorough && !unsigned_limit))
                continue;
            last_rise = rise;
            add_lead(self, which, rise, 10 + 43 * excess, 40);
            /* Build the same margin in a much wider grid, beyond a kernel's first tiles. */
            bool is_longest = rise == (limit > UINT32_MAX ? (limit >> 9) - 1 : UINT8_MAX);
            if (excess == LEADS_PER_LIMIT - 1 && unsigned_limit && is_longest &&
                (self->thorough || self->way.always_advances))
                add_lead(self, which, rise, 10,
                         self->thorough ? PAST_FIRST_TILES : PAST_FIRST_TILE);
        }
    }
}

static void add_humps(tiler *self) {
    static const int32_t heights[] = {INT32_MAX, (1 << 23) - 1, INT16_MAX, INT8_MAX};
    static const size_t halves[] = {3, 2, 5, 9, 20, 70, 300};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        value_range values =
            clamp_range((value_range){-heights[i], heights[i]}, self->domain->values);
        for (size_t k = 0; k < (self->thorough ? 4 * COUNT_OF(halves) : 3); k++) {
            size_t half = halves[k % COUNT_OF(halves)];
            add_figure(self, PATTERN_HUMP, shape_for(self, 40, 200 + 2 * half + k), values,
                       k >= 2 * COUNT_OF(halves), half);
        }
    }
}

static void add_patches(tiler *self) {
    for (size_t i = 0; i < (self->thorough ? 12 : 1); i++) {
        shape size = i % 6 == 5 ? shape_for(self, 150, 4500) : shape_for(self, 150 + 10 * i, 400);
        add_figure(self, PATTERN_PATCHES, size, self->domain->values, false,
                   random_below(&self->random, UINT32_MAX));
    }
}

/* Adds constant grids long enough for the total to overflow 32 bits. A width of 1 gives the
 * smallest failing example. A width of 2 follows, since kernels often treat a single line
 * specially. */
static void add_long_total(tiler *self, int32_t cell) {
    enum { CHEAP_LINES = 1 << 20 };
    uint64_t size = (uint64_t)(cell < 0 ? -(int64_t)cell : cell);
    if (size == 0)
        return;
    uint64_t lines = ((uint64_t)1 << 32) / size + 2;
    lines = lines > CHEAP_LINES ? lines / 2 + 2 : lines;
    for (size_t width = 1; width <= 2 && lines <= longest_side(self->domain); width++)
        APPEND(&self->specs, (grid_spec){shape_for(self, (size_t)lines, width),
                                         PATTERN_CONSTANT,
                                         {cell, cell},
                                         0,
                                         .dressing = DRESSING_OPEN});
}

/* Adds long constant grids for several cell values. They catch a kernel that picks its lane width
 * from the size of the cells, but not from their number. */
static void add_long_totals(tiler *self) {
    static const int32_t cells[] = {INT32_MAX, 1 << 20, UINT16_MAX, INT16_MAX};
    value_range last = {0, 0};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        value_range ends = clamp_range((value_range){-cells[i], cells[i]}, self->domain->values);
        if (ends.high != last.high)
            add_long_total(self, ends.high);
        if (ends.low != last.low && ends.low < 0)
            add_long_total(self, ends.low);
        last = ends;
    }
}

spec_list tiling_grids(const task_domain *domain, uint64_t seed, bool thorough) {
    tiler self = {.domain = domain, .thorough = thorough, .random = {seed}};
    for (int across = 0; across < 2; across++) {
        self.way = heading_of(&domain->problem, across);
        if (!self.way.never_returns)
            continue;
        add_patches(&self);
        bool may_be_narrow = !is_real(domain->type); /* float totals never use narrow lanes */
        if (may_be_narrow) {
            add_humps(&self);
            add_leads(&self);
        }
        if (self.way.forward && self.way.backward) {
            add_long_zigzags(&self);
            add_round_slopes(&self);
        } else if (self.way.forward) {
            add_single_slopes(&self);
        }
        if (thorough)
            add_far_crossings(&self);
        if (thorough && may_be_narrow)
            add_long_totals(&self);
    }
    return self.specs;
}
