/* Generates a pair of series, x and y, as a test input.
 *
 * Each series is first filled like a grid, with one row per frame (time step). The values follow a
 * pattern from patterns.h, such as a flat series with spikes. Most frames of y are then copied from
 * x. Unrelated series would not align well, and so would never exercise a kernel's pruning or early
 * exits. */
#include "series.h"

#include <float.h>
#include <math.h>

/* How a pattern's integers are turned into the values of a series. */
typedef enum {
    TEXTURE_PLAIN,
    TEXTURE_ALPHABET, /* only two to four distinct values, which make ties and long matches */
    TEXTURE_WALK,     /* each frame lies near the one before it */
    TEXTURE_OFFSET,   /* nearly equal values, as far from zero as the kernel accepts */
    /* The remaining textures are only for floating-point series. */
    TEXTURE_UNIFORM,
    TEXTURE_SMALL
} texture;

enum { MOST_SYMBOLS = 4 };

typedef struct {
    const task_domain *domain;
    const grid_spec *spec;
    size_t dims;
    rng random;
    texture texture;
    value_range values;  /* the range of the finished series */
    value_range pattern; /* the range of the pattern's integers, before conversion */
    double symbols[MOST_SYMBOLS];
    double unit;
} series_maker;

static texture choose_texture(series_maker *self) {
    static const texture of_reals[] = {TEXTURE_PLAIN,   TEXTURE_ALPHABET, TEXTURE_ALPHABET,
                                       TEXTURE_WALK,    TEXTURE_WALK,     TEXTURE_OFFSET,
                                       TEXTURE_UNIFORM, TEXTURE_UNIFORM,  TEXTURE_SMALL},
                         of_wholes[] = {TEXTURE_PLAIN,    TEXTURE_PLAIN,    TEXTURE_ALPHABET,
                                        TEXTURE_ALPHABET, TEXTURE_ALPHABET, TEXTURE_WALK,
                                        TEXTURE_OFFSET};
    bool has_reals = is_real(self->domain->type);
    if (self->spec->dressing == DRESSING_BY_SEED)
        return has_reals ? RANDOM_ITEM(&self->random, of_reals)
                         : RANDOM_ITEM(&self->random, of_wholes);
    return has_reals && self->spec->dressing == DRESSING_USUAL &&
                   self->spec->pattern == PATTERN_RANDOM
               ? TEXTURE_UNIFORM
               : TEXTURE_PLAIN;
}

static series_maker new_maker(const task_domain *domain, const grid_spec *spec, size_t dims) {
    series_maker self = {
        domain,       spec,     dims, {spec->seed ^ 0x5e71e5}, .values = spec->values,
        spec->values, .unit = 1};
    self.texture = choose_texture(&self);
    if (self.texture == TEXTURE_ALPHABET) {
        self.pattern = (value_range){0, random_between(&self.random, 1, MOST_SYMBOLS - 1)};
        for (size_t i = 0; i < MOST_SYMBOLS; i++)
            self.symbols[i] = i == 0 ? self.values.low
                              : i == 1
                                  ? self.values.high
                                  : random_between(&self.random, self.values.low, self.values.high);
    } else if (self.texture == TEXTURE_OFFSET) {
        const value_range all = domain->values;
        self.pattern = self.values =
            all.high >= -(int64_t)all.low
                ? (value_range){clamp_value((int64_t)all.high - 3, all), all.high}
                : (value_range){all.low, clamp_value((int64_t)all.low + 3, all)};
    } else if (self.texture == TEXTURE_SMALL) {
        self.unit = ldexp(1, -random_between(&self.random, 4, 24));
    }
    return self;
}

static double within_values(const series_maker *self, double value) {
    value = fmin(fmax(value, self->values.low), self->values.high);
    return (is_real(self->domain->type) ? value : round(value)) + 0.0;
}

static double with_noise(series_maker *self, double value) {
    double span = ((double)self->values.high - self->values.low) * self->unit;
    double size = fmax(span / 16, is_real(self->domain->type) ? 0 : 2);
    return within_values(self, value + (random_fraction(&self->random) - 0.5) * size);
}

static double textured(series_maker *self, const grid *series, size_t index, double whole) {
    if (self->texture == TEXTURE_PLAIN)
        return whole;
    if (self->texture == TEXTURE_ALPHABET)
        return self->symbols[clamp_value((int64_t)whole, self->pattern)];
    if (self->texture == TEXTURE_WALK)
        return index < self->dims ? whole : with_noise(self, cell_at(series, index - self->dims));
    /* Add a random fraction. At the top of the range subtract it, so that clamping does not make
     * many values equal. */
    double fraction = random_fraction(&self->random);
    return within_values(self,
                         (whole + (whole < self->values.high ? fraction : -fraction)) * self->unit);
}

static void fill_series(series_maker *self, grid series) {
    grid_spec spec = {shape_of(&series), self->spec->pattern, self->pattern,
                      random_bits(&self->random), .dressing = DRESSING_OPEN};
    /* The patterns from PATTERN_RIVALS on are designed for paths through a grid and are useless in
     * a series, so use random values in their place. */
    spec.pattern = spec.pattern >= PATTERN_RIVALS ? PATTERN_RANDOM : spec.pattern;
    grid wholes = generate(&spec, GRIDPATH_I32);
    for (size_t i = 0; i < cell_count(&series); i++)
        set_cell(&series, i, textured(self, &series, i, cell_at(&wholes, i)));
    grid_free(&wholes);
}

static relation choose_relation(series_maker *self) {
    const grid_spec *spec = self->spec;
    if (spec->relation != RELATION_BY_SEED)
        return spec->relation;
    if (spec->dressing != DRESSING_BY_SEED)
        return RELATION_UNRELATED;
    /* A band limits how far a path may stray from the diagonal. PATTERN_TRAIL asks for a best path
     * along the band's edge, and making y a shifted copy of x produces one. */
    return spec->pattern == PATTERN_TRAIL && spec->band.is_set
               ? RELATION_SHIFTED
               : (relation)random_between(&self->random, RELATION_UNRELATED, RELATION_COUNT - 1);
}

/* Frame i of y is copied from frame i + ahead of x, for each i in [first, end). */
typedef struct {
    int64_t first, end, ahead;
} frame_match;

static frame_match first_match(series_maker *self, relation kind) {
    const shape size = self->spec->size;
    const grid_band band = self->spec->band;
    const int64_t cols = (int64_t)size.cols, excess = (int64_t)size.rows - cols;
    const int64_t part = 1 + (int64_t)random_below(&self->random, smaller(size.rows, size.cols));
    switch (kind) {
    case RELATION_UNRELATED:
        return (frame_match){0, 0, 0};
    case RELATION_SHIFTED: {
        /* If paths must stay in a band around the diagonal, shift by the band's radius or one more.
         * Otherwise, half of the time, shift by a large fraction of the series' length. */
        int64_t shift = band.is_set ? (int64_t)band.radius + (random_below(&self->random, 3) == 0)
                        : random_below(&self->random, 2)
                            ? (int64_t)random_magnitude(&self->random, (size_t)part)
                            : 1 + part / 3;
        return (frame_match){0, cols,
                             random_below(&self->random, 2) ? (excess > 0 ? excess : 0) + shift
                                                            : (excess < 0 ? excess : 0) - shift};
    }
    case RELATION_EMBEDDED: {
        int64_t margin = (int64_t)((double)excess * random_fraction(&self->random));
        return (frame_match){-margin, (int64_t)size.rows - margin, margin};
    }
    case RELATION_SAME_START:
        return (frame_match){0, part, 0};
    case RELATION_SAME_END:
        return (frame_match){cols - part, cols, excess};
    default:
        return (frame_match){0, cols, 0};
    }
}

/* Overwrites frames of y with frames derived from x, as `kind` says. */
static void relate(series_maker *self, relation kind, const grid *x, grid *y) {
    frame_match match = first_match(self, kind);
    const size_t edits = random_magnitude(&self->random, 1 + y->rows / 8);
    const double pace = (double)x->rows / (double)y->rows;
    double stretched = 0;
    for (int64_t frame = 0; frame < (int64_t)y->rows; frame++) {
        bool is_edited = kind == RELATION_EDITED && random_below(&self->random, y->rows) < edits;
        /* An edited frame of y is not copied from x. The edit also moves the source of later copies
         * by -1, 0 or 1 frames. Those give, in order, an insertion, a substitution, and a
         * substitution plus a deletion. */
        if (is_edited)
            match.ahead += random_between(&self->random, -1, 1);
        if (is_edited || frame < match.first || frame >= match.end)
            continue;
        int64_t source = kind == RELATION_STRETCHED ? (int64_t)stretched : frame + match.ahead;
        stretched += kind == RELATION_STRETCHED ? 2 * pace * random_fraction(&self->random) : 0;
        size_t from = (size_t)clamp_value(source, (value_range){0, (int32_t)x->rows - 1});
        for (size_t k = 0; k < self->dims; k++) {
            double value = cell_at(x, from * self->dims + k);
            if (kind == RELATION_NOISY)
                value = with_noise(self, value);
            else if (kind == RELATION_OPPOSITE)
                value = within_values(self, (double)self->values.low + self->values.high - value);
            set_cell(y, (size_t)frame * self->dims + k, value);
        }
    }
}

/* Makes a pair whose best path runs far from the diagonal. Both series are constant, except for one
 * shared run of varying values, the "burst". It lies at the start of one series and the end of the
 * other. The seed picks the burst's length. A short burst pulls a DTW path almost into a corner.
 * Edit distance needs a long one, or matching the bursts is not worth the detour. */
static void move_far_apart(series_maker *self, grid *x, grid *y) {
    const size_t dims = self->dims, shorter = smaller(x->rows, y->rows);
    const size_t burst = self->spec->seed % 2 ? shorter / 16 : shorter * 3 / 5;
    const bool is_swapped = self->spec->seed / 2 % 2;
    grid *early = is_swapped ? y : x, *late = is_swapped ? x : y;
    /* The first frame of `early` is the constant value. Both series start and end with it. */
    const size_t late_start = late->rows - 1 - burst;
    for (size_t i = 0; i < cell_count(late); i++) {
        size_t frame =
            i / dims >= late_start && i / dims < late->rows - 1 ? i / dims - late_start + 1 : 0;
        set_cell(late, i, cell_at(early, frame * dims + i % dims));
    }
    for (size_t i = (burst + 1) * dims; i < cell_count(early); i++)
        set_cell(early, i, cell_at(early, i % dims));
}

/* Scales the values until their squares almost overflow or become subnormal. Only the library's own
 * kernels get such inputs. */
static void scale_to_a_limit(series_maker *self, grid *pair) {
    int limit = pair->type == GRIDPATH_F32 ? FLT_MAX_EXP / 2 : DBL_MAX_EXP / 2, present = 0;
    frexp(fmax(fabs((double)self->values.low), fabs((double)self->values.high)) * self->unit,
          &present);
    int wanted =
        (random_below(&self->random, 2) ? limit : -limit) + random_between(&self->random, -8, 2);
    for (size_t i = 0; i < value_count(pair); i++)
        set_cell(pair, i, ldexp(cell_at(pair, i), wanted - present));
}

grid generate_series(const task_domain *domain, const grid_spec *spec) {
    const grid model = {.band = spec->band,
                        .frames = domain_fit_frames(domain, spec->size, spec->frames, spec->seed)};
    grid pair = grid_like(&model, spec->size, domain->type);
    grid x = series_of(&pair, SERIES_X), y = series_of(&pair, SERIES_Y);
    series_maker self = new_maker(domain, spec, pair.frames.dims);
    fill_series(&self, x);
    fill_series(&self, y);
    if (spec->relation == RELATION_FAR_APART)
        move_far_apart(&self, &x, &y);
    else
        relate(&self, choose_relation(&self), &x, &y);
    if (domain->is_bit_exact && spec->dressing == DRESSING_BY_SEED &&
        random_below(&self.random, 8) == 0)
        scale_to_a_limit(&self, &pair);
    mend_series(domain, &pair);
    return pair;
}

void make_near_copy(grid *pair, double percent, uint64_t seed) {
    const grid x = series_of(pair, SERIES_X);
    grid y = series_of(pair, SERIES_Y);
    rng random = {seed ^ 0xc0b1};
    for (size_t from = 0, to = 0; from < x.rows && to < y.rows;) {
        if (100 * random_fraction(&random) < percent) {
            enum { INSERTION, DELETION, SUBSTITUTION, EDIT_KINDS };
            size_t edit = random_below(&random, EDIT_KINDS);
            from += edit != INSERTION;
            to += edit != DELETION;
            continue;
        }
        for (size_t k = 0; k < x.cols; k++)
            set_cell(&y, to * y.cols + k, cell_at(&x, from * x.cols + k));
        from++;
        to++;
    }
}
