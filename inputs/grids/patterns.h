/* Named patterns of cells, drawn by patterns.c and figures.c. A pattern, shape, range and seed give
 * the same cells in every release, and corpus files refer to patterns by number: add new ones at
 * the end, and change none. */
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

/* PATTERN_RIVALS has two ridges of good cells, and no path can follow both. One takes a large early
 * lead, but the other wins in the end, which catches a kernel that prunes or clamps lagging paths.
 * These bits of the seed position the ridges. */
enum { RIVALS_ACROSS = 1, RIVALS_FROM_CORNER = 2, RIVALS_SUNKEN = 4 };

/* The patterns from PATTERN_ZIGZAG on are figures on a flat grid. A figure is drawn on lines, which
 * are the rows unless it lies across. The seed holds these flags, and above them an amount.
 *
 * PATTERN_ZIGZAG: a ridge that starts at position `amount` of the first line, moves one position
 * with each line, and rests for a few lines at each wall before it turns.
 * PATTERN_LEAD: a ridge in the last position of the last lines, which rises above the rest by
 * exactly lead_of(amount) in all, if there are lines enough.
 * PATTERN_HUMP: in the first line, `amount` high cells and then as many that undo them.
 * PATTERN_TRAIL: slopes that pull a path to one side and then the other. stored/generation.c
 * turns the best path over them into a ridge, which thus follows any problem's moves. Within a
 * band, the ridge follows one of the band's edges instead. */
enum {
    FIGURE_ACROSS = 1,
    FIGURE_OTHER_WAY = 2, /* a zigzag starts backward, a lead lies first, a hump in any line */
    FIGURE_SUNKEN = 4,    /* high and low change places */
    FIGURE_FLAGS = 8
};

static inline uint64_t figure_seed(unsigned flags, uint64_t amount) {
    return amount * FIGURE_FLAGS + flags % FIGURE_FLAGS;
}

/* A lead is 2^n - 1, 2^n or 2^n + 1, at each limit of a signed or unsigned 8, 16 or 32-bit lane. */
enum { LEADS_PER_LIMIT = 3, LEAD_COUNT = 6 * LEADS_PER_LIMIT };
int64_t lead_of(uint64_t amount);

/* Ended by NULL. */
extern const char *const pattern_names[];

/* What a domain adds to a pattern: walls, if it has any, and fractions, if its cells are real. */
typedef enum {
    DRESSING_BY_SEED, /* the seed chooses the walls and the kind of floating-point values */
    DRESSING_OPEN,    /* like DRESSING_BY_SEED, but with no walls */
    /* Like real-world grids: a few walls that leave a path, and uniform random floats. */
    DRESSING_USUAL
} dressing;

/* How a pair's second series is derived from its first. Corpus files refer to these by number. */
typedef enum {
    /* Chosen by the seed if the dressing is DRESSING_BY_SEED, and otherwise unrelated. */
    RELATION_BY_SEED,
    RELATION_UNRELATED,
    RELATION_EQUAL,
    /* A shifted copy. If there is a band, the shift is its radius or one more. */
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
    /* The rest are only for sequences. */
    RELATION_GAPPED, /* a copy with a few long gaps that cross SIMD vector boundaries */
    RELATION_REPEATS /* both repeat one short unit, with a few changes */
} relation;

typedef struct {
    shape size;
    pattern pattern;
    value_range values;
    uint64_t seed;
    dressing dressing;
    grid_band band; /* ignored unless the domain lets each input have its own band */
    /* `frames` and `relation` apply only to pairs. If `frames.dims` is 0, the seed chooses the
     * frames. */
    frame_form frames;
    relation relation;
    param_values params;
} grid_spec;

/* Like work_in, for a grid that has not been generated yet. */
static inline size_t planned_work(const grid_spec *spec) {
    return area(without_empty_sides(spec->size)) * larger(spec->frames.dims, 1);
}

/* Generates the spec's pattern, with no walls. `type` must be able to hold the spec's values. */
grid generate(const grid_spec *spec, gridpath_cell_type type);

/* Returns a spec with a random pattern, and a sub-range of `allowed` that tends to expose bugs. */
grid_spec random_spec(rng *random, shape size, value_range allowed);

/* figures.c: fills a grid of the spec's size with one of the patterns from PATTERN_ZIGZAG on. */
void draw_figure(const grid_spec *spec, grid *cells);
