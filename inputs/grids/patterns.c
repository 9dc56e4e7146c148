/* Fills grids with the named patterns of test cells, and picks patterns at random. */
#include "patterns.h"

const char *const pattern_names[] = {"random",  "constant", "lowest",  "extremes", "sparse",
                                     "holes",   "row",      "column",  "diagonal", "ridges",
                                     "checker", "ramp",     "cliff",   "rivals",   "zigzag",
                                     "lead",    "hump",     "patches", "trail",    NULL};

/* Where a pattern is placed: a cell that its lines or edges pass through, and whether it is
 * flipped. */
typedef struct {
    size_t row, col;
    bool flipped;
} anchor;

static bool is_high(pattern kind, anchor at, size_t row, size_t col, rng *random) {
    bool falling = row + at.col == col + at.row, rising = row + col == at.row + at.col;
    switch (kind) {
    case PATTERN_CONSTANT:
        return true;
    case PATTERN_EXTREMES:
        return random_below(random, 2);
    case PATTERN_SPARSE:
        return random_below(random, 32) == 0 || (row == at.row && col == at.col);
    case PATTERN_HOLES:
        return random_below(random, 32) != 0 && (row != at.row || col != at.col);
    case PATTERN_ROW:
        return row == at.row;
    case PATTERN_COLUMN:
        return col == at.col;
    case PATTERN_DIAGONAL:
        return at.flipped ? rising : falling;
    case PATTERN_RIDGES:
        return row % 61 == at.row % 61 || col == at.col || falling || rising;
    case PATTERN_CHECKER:
        return (row + col) % 2 == at.flipped;
    case PATTERN_CLIFF:
        return ((row <= at.row) == (col <= at.col)) != at.flipped;
    default:
        return false;
    }
}

static bool is_high_among_rivals(const grid_spec *spec, size_t row, size_t col) {
    bool across = spec->seed & RIVALS_ACROSS;
    size_t along = across ? col : row, length = across ? spec->size.cols : spec->size.rows;
    size_t aside = across ? row : col, width = across ? spec->size.rows : spec->size.cols;
    size_t lead = (length - 1) * 9 / 20;
    bool leader = spec->seed & RIVALS_FROM_CORNER ? along == 0 && aside > 0 && aside <= lead
                                                  : along < lead && aside == width - 1;
    bool winner = along >= lead && aside == 0;
    return (leader || winner) != ((spec->seed & RIVALS_SUNKEN) != 0);
}

grid generate(const grid_spec *spec, gridpath_cell_type type) {
    grid cells = grid_new(spec->size, type);
    cells.band = spec->band;
    if (spec->pattern >= PATTERN_ZIGZAG) {
        draw_figure(spec, &cells);
        return cells;
    }
    const pattern kind = spec->pattern;
    const int32_t low = spec->values.low, high = spec->values.high;
    rng random = {spec->seed};
    anchor at;
    at.row = random_below(&random, cells.rows);
    at.col = random_below(&random, cells.cols);
    at.flipped = random_below(&random, 2);
    int64_t last_step = (int64_t)larger(cells.rows + cells.cols - 2, 1);

    for (size_t row = 0; row < cells.rows; row++) {
        for (size_t col = 0; col < cells.cols; col++) {
            int32_t value = 0;
            if (kind == PATTERN_RANDOM) {
                value = random_between(&random, low, high);
            } else if (kind == PATTERN_RAMP) {
                int64_t rise = ((int64_t)high - low) * (int64_t)(row + col) / last_step;
                value = (int32_t)(at.flipped ? high - rise : low + rise);
            } else if (kind == PATTERN_RIVALS) {
                value = is_high_among_rivals(spec, row, col) ? high : low;
            } else {
                value = is_high(kind, at, row, col, &random) ? high : low;
            }
            set_cell(&cells, row * cells.cols + col, value);
        }
    }
    return cells;
}

static value_range random_values(rng *random, value_range allowed) {
    int32_t scale = (int32_t)random_magnitude(
        random, (size_t)clamp_value(allowed.high > -(int64_t)allowed.low ? allowed.high
                                                                         : -(int64_t)allowed.low,
                                    (value_range){1, INT32_MAX}));
    const value_range parts[] = {
        {0, 1},
        {0, 9},
        {0, 100},
        {-9, 9},
        {-10000, 10000},
        {-scale, scale},
        {-scale, -1},
        {1, scale},
        {clamp_value((int64_t)allowed.high - 2, allowed), allowed.high},
        {allowed.low, clamp_value((int64_t)allowed.low + 2, allowed)},
    };
    value_range part = clamp_range(RANDOM_ITEM(random, parts), allowed);
    return random_below(random, 3) == 0 || part.low == part.high ? allowed : part;
}

grid_spec random_spec(rng *random, shape size, value_range allowed) {
    grid_spec spec = {.size = size, .pattern = PATTERN_RANDOM};
    if (random_below(random, 3))
        spec.pattern = (pattern)random_below(random, PATTERN_COUNT);
    spec.values = random_values(random, allowed);
    spec.seed = random_bits(random);
    return spec;
}
