/* Named patterns of cells, and grid_spec (a "spec"), which describes one test input to generate.
 * "Low" and "high" are the two ends of the spec's range of values. A "ridge" is a chain of high
 * cells among low ones, which the best path tends to follow.
 *
 * A pattern, shape, range and seed give the same cells in every release, and the fuzzer's saved
 * inputs refer to patterns by number: add new ones at the end, and change none. */
#pragma once

#include "grid.h"
#include "support/random.h"

typedef enum {
    PATTERN_RANDOM,
    PATTERN_CONSTANT,
    PATTERN_LOWEST,
    PATTERN_EXTREMES,
    PATTERN_SPARSE,
    PATTERN_HOLES,
    PATTERN_ROW,
    PATTERN_COLUMN,
    PATTERN_DIAGONAL,
    PATTERN_RIDGES,
    PATTERN_CHECKER,
    PATTERN_RAMP,
    PATTERN_CLIFF,
    PATTERN_RIVALS,
    PATTERN_ZIGZAG,
    PATTERN_LEAD,
    PATTERN_HUMP,
    PATTERN_PATCHES,
    PATTERN_TRAIL,
    PATTERN_COUNT
} pattern;

/* PATTERN_RIVALS has two ridges, and no path can follow both. The first runs down the top 45% of
 * the last column, and the second down the rest of the first column. A path on the second lags far
 * behind but wins in the end, which catches a kernel that prunes lagging paths or clamps their
 * totals. These flags, in the low bits of the spec's seed, vary the pattern. */
enum {
    RIVALS_ACROSS = 1,      /* swap rows with columns */
    RIVALS_FROM_CORNER = 2, /* lay the first ridge along the top row, next to the top left corner */
    RIVALS_SUNKEN = 4       /* swap high values with low */
};

/* The patterns from PATTERN_ZIGZAG on are called figures. For these, the spec's seed holds the
 * flags below in its low bits, and a number, `amount`, in the rest. With no flag set:
 *
 * ZIGZAG: a ridge (high cells among low ones) starts in column `amount` of the top row, and runs
 * diagonally down to the right. At each side it goes straight down a few rows, and then turns back.
 * LEAD: all cells are low, except for a ridge at the bottom of the last column. The ridge is just
 * long enough to add lead_of(amount) to a path's total, if the grid has enough rows.
 * HUMP: the top row has `amount` cells above 0, and then as many below 0 that cancel them.
 * PATCHES: rectangles, each with its own range of values.
 * TRAIL: one winding ridge that is a legal path. To find it, figures.c draws stripes of rows whose
 * values rise to the left and to the right in turn, and stored/generation.c takes the best path
 * over them. If the grid has a band, the ridge follows an edge of the band. */
enum {
    FIGURE_ACROSS = 1, /* swap rows with columns */
    /* ZIGZAG starts leftward, LEAD uses the first column, and HUMP uses a random row. */
    FIGURE_OTHER_WAY = 2,
    FIGURE_SUNKEN = 4, /* high and low change places */
    FIGURE_FLAGS = 8
};

static inline uint64_t figure_seed(unsigned flags, uint64_t amount) {
    return amount * FIGURE_FLAGS + flags % FIGURE_FLAGS;
}

/* lead_of returns how much PATTERN_LEAD's ridge adds to a path's total. `amount` picks one of
 * LEAD_COUNT values: 2^n-1, 2^n or 2^n+1, where 2^n overflows a signed or unsigned 8, 16 or 32-bit
 * SIMD lane. */
enum { LEADS_PER_LIMIT = 3, LEAD_COUNT = 6 * LEADS_PER_LIMIT };
int64_t lead_of(uint64_t amount);

/* The name of each pattern, followed by NULL. */
extern const char *const pattern_names[];

/* A pattern is first generated as integers. A "dressing" says what is added afterwards: walls
 * (blocked cells) if the kernel accepts them, and fractions if the cells are floating-point. */
typedef enum {
    DRESSING_BY_SEED, /* the seed chooses the walls and the kind of floating-point values */
    DRESSING_OPEN,    /* like DRESSING_BY_SEED, but with no walls */
    /* Like real-world grids: a few walls that leave a path, and uniform random floats. */
    DRESSING_USUAL
} dressing;

/* For an input of two series, how the second (y) is derived from the first (x). The fuzzer's saved
 * inputs refer to these by number. */
typedef enum {
    /* The seed picks a relation if the spec's dressing is DRESSING_BY_SEED. Otherwise the series
     * are unrelated. */
    RELATION_BY_SEED,
    RELATION_UNRELATED,
    RELATION_EQUAL,
    /* y is x shifted in time. If there is a band, the shift is the band's radius or one more, so
     * that the matching cells lie on the band's edge or just outside it. */
    RELATION_SHIFTED,
    RELATION_STRETCHED,
    RELATION_NOISY,
    RELATION_EDITED,
    RELATION_EMBEDDED,
    RELATION_SAME_START,
    RELATION_SAME_END,
    RELATION_OPPOSITE,
    /* The relations above are the ones that a seed or the fuzzer can pick at random. */
    RELATION_COUNT,
    /* Both series are flat, except for one burst of values at the start of one and the end of the
     * other. */
    RELATION_FAR_APART,
    /* The last two are only for sequences of symbols. */
    RELATION_GAPPED, /* y is x with a few long gaps, which cross SIMD vector boundaries */
    RELATION_REPEATS /* x and y both repeat one short run of symbols, with a few changes */
} relation;

typedef struct {
    shape size;
    pattern pattern;
    value_range values;
    uint64_t seed;
    dressing dressing;
    grid_band band; /* ignored unless the kernel lets each input have its own band */
    /* `frames` and `relation` apply only to pairs of series. `frames` gives the number of values
     * per time step (`dims`) and the distance metric. If `frames.dims` is 0, the seed chooses
     * both. */
    frame_form frames;
    relation relation;
    param_values params;
} grid_spec;

/* Estimates the work of solving the spec's input: its cells, times the frame length for a pair. */
static inline size_t planned_work(const grid_spec *spec) {
    return area(without_empty_sides(spec->size)) * larger(spec->frames.dims, 1);
}

/* Generates the spec's pattern, with no walls. `type` must be able to hold the spec's values. */
grid generate(const grid_spec *spec, gridpath_cell_type type);

/* Returns a spec with a random pattern, and a sub-range of `allowed` that tends to expose bugs. */
grid_spec random_spec(rng *random, shape size, value_range allowed);

/* figures.c: fills a grid of the spec's size with one of the patterns from PATTERN_ZIGZAG on. */
void draw_figure(const grid_spec *spec, grid *cells);
