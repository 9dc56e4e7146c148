/* Named patterns of cells, and the grid_spec from which a test input is generated. A pattern,
 * shape, range and seed give the same cells in every release, and the fuzzer's saved inputs refer
 * to patterns by number: add new ones at the end, and change none. */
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

/* PATTERN_RIVALS has two ridges (lines of good cells), and no path can follow both. One takes a
 * large early lead, but the other wins in the end, which catches a kernel that prunes or clamps
 * lagging paths. These bits of the seed swap rows with columns, start the early ridge at the
 * corner, and swap high values with low. */
enum { RIVALS_ACROSS = 1, RIVALS_FROM_CORNER = 2, RIVALS_SUNKEN = 4 };

/* The patterns from PATTERN_ZIGZAG on are called figures. They are drawn line by line, where a line
 * is a row, or a column with FIGURE_ACROSS. The seed's low bits hold the flags below, and its other
 * bits a number, `amount`. A ridge is a chain of high cells among low ones.
 *
 * PATTERN_ZIGZAG: a ridge that starts at position `amount` of the first line, moves one position
 * with each line, and rests for a few lines at each side of the grid before it turns.
 * PATTERN_LEAD: a ridge in the last position of the last lines. Its cells exceed the low value by
 * lead_of(amount) in total, if there are enough lines.
 * PATTERN_HUMP: in the first line, `amount` high cells and then as many low ones that cancel them.
 * PATTERN_TRAIL: slopes that pull a path to one side and then the other. stored/generation.c turns
 * the best path over them into a ridge, which thus follows any problem's moves. Within a band, the
 * ridge follows one of the band's edges. */
enum {
    FIGURE_ACROSS = 1,
    FIGURE_OTHER_WAY = 2, /* zigzag: start backward; lead: first position; hump: any line */
    FIGURE_SUNKEN = 4,    /* high and low change places */
    FIGURE_FLAGS = 8
};

static inline uint64_t figure_seed(unsigned flags, uint64_t amount) {
    return amount * FIGURE_FLAGS + flags % FIGURE_FLAGS;
}

/* lead_of returns the margin by which PATTERN_LEAD's ridge wins. `amount` picks 2^n - 1, 2^n or 2^n
 * + 1, where 2^n is the limit of a signed or unsigned 8, 16 or 32-bit SIMD lane. */
enum { LEADS_PER_LIMIT = 3, LEAD_COUNT = 6 * LEADS_PER_LIMIT };
int64_t lead_of(uint64_t amount);

/* The name of each pattern, followed by NULL. */
extern const char *const pattern_names[];

/* How a pattern of integers is finished: with walls (blocked cells) if the kernel accepts them, and
 * with fractions if its cells are floating-point. */
typedef enum {
    DRESSING_BY_SEED, /* the seed chooses the walls and the kind of floating-point values */
    DRESSING_OPEN,    /* like DRESSING_BY_SEED, but with no walls */
    /* Like real-world grids: a few walls that leave a path, and uniform random floats. */
    DRESSING_USUAL
} dressing;

/* How a pair's second series is derived from its first. The fuzzer's saved inputs refer to these by
 * number. */
typedef enum {
    /* With DRESSING_BY_SEED, the seed picks a relation. Otherwise the series are unrelated. */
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
    grid_band band; /* ignored unless the kernel accepts any band */
    /* `frames` and `relation` apply only to pairs of series. If `frames.dims` is 0, the seed
     * chooses the frame length and metric. */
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
