/* Lists the test inputs for a kernel of two series. Each sort of input looks for different bugs:
 * - Series that align well expose faulty pruning.
 * - Extreme or long series expose too small an "infinity", and overflow in narrow SIMD lanes.
 * - Lengths near a SIMD vector's width expose faulty loop tails. Both the number of frames (time
 *   steps) and the number of values in a frame take such lengths. */
#include "series.h"

#include <stdlib.h>

typedef struct {
    const task_domain *domain;
    rng random;
    spec_list specs;
} pair_planner;

static void add_pair(pair_planner *self, grid_spec spec) {
    spec.frames = domain_fit_frames(self->domain, spec.size, spec.frames, spec.seed);
    APPEND(&self->specs, spec);
}

static void add_related(pair_planner *self, shape size, relation kind) {
    grid_spec spec = any_spec(self->domain, &self->random, size);
    /* Use random values half of the time: most patterns are nearly flat, and then every alignment
     * ties. */
    spec.pattern = random_below(&self->random, 2) ? spec.pattern : PATTERN_RANDOM;
    spec.relation = kind;
    add_pair(self, spec);
}

static void add_both_ways(pair_planner *self, size_t one, size_t other) {
    add_related(self, (shape){one, other}, RELATION_BY_SEED);
    add_related(self, (shape){other, one}, RELATION_BY_SEED);
}

static void add_short_series(pair_planner *self, size_t longest, size_t repeats) {
    for (size_t i = 0; i < repeats * longest * longest; i++)
        add_related(self, (shape){1 + i % longest, 1 + i / longest % longest}, RELATION_BY_SEED);
}

static void add_every_relation(pair_planner *self, size_t longest, size_t repeats) {
    for (size_t i = 0; i < repeats; i++) {
        for (relation kind = RELATION_UNRELATED; kind < RELATION_COUNT; kind++) {
            size_t rows = 2 + random_magnitude(&self->random, longest);
            size_t cols = i % 2 ? rows : 2 + random_magnitude(&self->random, longest);
            add_related(self, (shape){rows, cols}, kind);
        }
    }
}

/* Adds long series paired with shifted copies of themselves, whose best path runs far from the
 * diagonal. They catch a kernel that searches only a band around the diagonal, whether it guesses
 * the band's width or widens it until the answer stops changing. */
static void add_shifted_copies(pair_planner *self, size_t longest, size_t repeats) {
    for (size_t i = 0; i < repeats; i++) {
        size_t rows = longest / 4 + random_below(&self->random, longest * 3 / 4);
        add_pair(self, (grid_spec){{rows, rows - i % 3},
                                   PATTERN_RANDOM,
                                   self->domain->values,
                                   random_bits(&self->random),
                                   .relation = RELATION_SHIFTED});
    }
}

/* Adds pairs whose best path strays even further from the diagonal than in add_shifted_copies. Both
 * series are flat but for one burst of values, at opposite ends. The seed's low two bits choose the
 * burst's length, and which series has it first. */
static void add_far_apart(pair_planner *self, size_t length, grid_band band) {
    for (uint64_t kind = 0; kind < 4; kind++)
        add_pair(self, (grid_spec){{length, length},
                                   PATTERN_RANDOM,
                                   self->domain->values,
                                   random_bits(&self->random) * 4 + kind,
                                   DRESSING_USUAL,
                                   band,
                                   least_frames(self->domain),
                                   .relation = RELATION_FAR_APART});
}

/* Adds series whose lengths are one below, at, one above and two above each likely vector width. */
static void add_vector_widths(pair_planner *self, size_t widest, size_t repeats) {
    for (size_t width = 8; width <= widest; width *= 2) {
        for (size_t i = 0; i < 4 * repeats; i++) {
            size_t near = width - 1 + i % 4;
            add_related(self, (shape){near, near}, RELATION_BY_SEED);
            add_both_ways(self, near,
                          i / 4 % 2 ? near + random_below(&self->random, 8)
                                    : random_magnitude(&self->random, near));
        }
    }
}

static void add_dims(pair_planner *self, size_t dims, size_t longest) {
    size_t rows = random_magnitude(&self->random, longest);
    grid_spec spec = any_spec(self->domain, &self->random,
                              (shape){rows, random_magnitude(&self->random, longest)});
    spec.pattern = PATTERN_RANDOM;
    spec.frames =
        (frame_form){dims, .metric = (gridpath_metric)random_below(&self->random, METRIC_COUNT)};
    add_pair(self, spec);
}

/* Adds pairs that vary `dims`, the number of values in a frame. Every number up to `every_to` is
 * tried. Above that, only powers of two, their neighbours and the maximum are tried. */
static void add_every_dims(pair_planner *self, size_t every_to, size_t most, size_t repeats) {
    most = smaller(most, self->domain->dims.most);
    for (size_t dims = 1; dims <= most; dims++) {
        bool is_near_power = __builtin_popcountll(dims - 1) == 1 ||
                             __builtin_popcountll(dims) == 1 || __builtin_popcountll(dims + 1) == 1;
        for (size_t i = 0; dims <= every_to && i < repeats; i++)
            add_dims(self, dims, 24);
        if (dims > every_to && (is_near_power || dims == most))
            add_dims(self, dims, 3);
    }
}

/* Adds a pair with the greatest possible total (one series all maximum, the other all minimum), and
 * a pair that mixes both extremes at random. */
static void add_extremes(pair_planner *self, shape size) {
    enum { MOST_WORK = 1 << 22, MOST_DIMS = 64 };
    grid_spec spec = {
        size,
        PATTERN_CONSTANT,
        self->domain->values,
        random_bits(&self->random),
        DRESSING_OPEN,
        .frames = {smaller(MOST_WORK / area(size), MOST_DIMS), .metric = GRIDPATH_SQEUCLIDEAN},
        .relation = RELATION_OPPOSITE};
    add_pair(self, spec);
    spec.pattern = PATTERN_EXTREMES;
    spec.relation = RELATION_UNRELATED;
    add_pair(self, spec);
}

/* Adds series long enough for the score to overflow a narrow SIMD lane. Near copies push an
 * alignment score too high, and unrelated series push it too low. */
static void add_long_series(pair_planner *self, size_t length) {
    static const relation kinds[] = {RELATION_EDITED, RELATION_UNRELATED, RELATION_EQUAL};
    const value_range all = self->domain->values;
    const value_range alphabet = {all.low, clamp_value((int64_t)all.low + 3, all)};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        add_pair(self, (grid_spec){{length, length},
                                   PATTERN_RANDOM,
                                   is_real(self->domain->type) || i == 1 ? all : alphabet,
                                   random_bits(&self->random),
                                   DRESSING_USUAL,
                                   .relation = kinds[i]});
}

static void add_large_pairs(pair_planner *self) {
    for (size_t i = 0; i < 4; i++) {
        add_both_ways(self, 1 + i, 1000);
        add_both_ways(self, 40, 2100);
    }
    add_both_ways(self, 3, 70000);
    add_extremes(self, (shape){1, 70000});
    add_extremes(self, (shape){70000, 1});
    add_extremes(self, (shape){1000, 1000});
    /* The reference keeps a full table of totals for floating-point series, so those must be
     * shorter than integer series. */
    const size_t longest = is_real(self->domain->type) ? 2000 : 8000;
    for (size_t length = 500; length <= longest; length *= 2)
        add_long_series(self, length);
    add_far_apart(self, 400, NO_BAND);
    add_far_apart(self, 1200, band_of_radius(1150));
    add_far_apart(self, 2700, NO_BAND);
}

static int compare_work(const void *left, const void *right) {
    const grid_spec *a = left, *b = right;
    size_t one = planned_work(a), other = planned_work(b);
    return one != other ? (one > other) - (one < other) : (a->seed > b->seed) - (a->seed < b->seed);
}

spec_list series_specs(const task_domain *domain, uint64_t seed, bool thorough) {
    pair_planner self = {domain, {seed}, {0}};
    add_short_series(&self, thorough ? 12 : 4, thorough ? 6 : 1);
    add_every_relation(&self, thorough ? 150 : 40, thorough ? 40 : 1);
    add_shifted_copies(&self, thorough ? 320 : 80, thorough ? 60 : 2);
    add_vector_widths(&self, thorough ? 256 : 32, thorough ? 4 : 1);
    add_every_dims(&self, thorough ? 256 : 5, thorough ? GRIDPATH_MAX_DIMS : 17, thorough ? 3 : 1);
    for (size_t side = 1; side <= (thorough ? 256 : 16); side *= 4)
        add_extremes(&self, (shape){side, side});
    add_both_ways(&self, 2, 300);
    if (thorough)
        add_large_pairs(&self);
    if (varies_band(domain)) {
        spec_list banded = banded_grids(domain, random_bits(&self.random), thorough);
        FOR_EACH (each, &banded)
            add_pair(&self, *each);
        free(banded.items);
    }
    return self.specs;
}

void add_by_work(planner *plan, spec_list specs) {
    qsort(specs.items, specs.count, sizeof *specs.items, compare_work);
    add_specs(plan, specs);
}
