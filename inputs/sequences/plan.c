/* Lists the test inputs for a kernel of two sequences: all those for numeric series, plus cases
 * that aligners get wrong. */
#include "sequences.h"

typedef struct {
    const task_domain *domain;
    rng random;
    spec_list specs;
} sequence_planner;

static void add_pair(sequence_planner *self, shape size, relation kind, value_range values) {
    APPEND(&self->specs,
           (grid_spec){size, PATTERN_RANDOM, clamp_range(values, self->domain->values),
                       random_bits(&self->random), .frames = least_frames(self->domain),
                       .relation = kind});
}

static void add_empty_sides(sequence_planner *self, size_t repeats) {
    static const size_t lengths[] = {0, 1, 2, 3, 17, 64, 300};
    for (size_t i = 0; i < repeats * COUNT_OF(lengths); i++) {
        const shape size = {0, lengths[i % COUNT_OF(lengths)]};
        add_pair(self, size, RELATION_UNRELATED, self->domain->values);
        add_pair(self, turned(size), RELATION_UNRELATED, self->domain->values);
    }
}

static void add_random_sizes(sequence_planner *self, size_t count, size_t longest, relation kind,
                             value_range values) {
    for (size_t i = 0; i < count; i++) {
        const size_t rows = 1 + random_below(&self->random, longest);
        add_pair(self, (shape){rows, i % 3 ? 1 + random_below(&self->random, longest) : rows}, kind,
                 values);
    }
}

/* Adds text of plain letters, accented letters and code points above 16 bits. Some symbols share
 * their low bits, so a lookup table of 256 or 65,536 entries would confuse them. */
static void add_scripts(sequence_planner *self, size_t count) {
    static const value_range scripts[] = {{'a', 'e'},         {'a', 0xff},      {0xc0, 0x17f},
                                          {0x1f600, 0x1f64f}, {'a', 'a' + 256}, {'a', 'a' + 65536}};
    for (size_t i = 0; i < COUNT_OF(scripts) && !self->domain->symbols.alphabet[0]; i++)
        add_random_sizes(self, count, 20, RELATION_BY_SEED, scripts[i]);
    add_pair(self, (shape){700, 700}, RELATION_EDITED, (value_range){'a', 'a' + 5000});
    self->specs.items[self->specs.count - 1].dressing = DRESSING_USUAL;
}

/* Adds pairs whose totals may lie just below and just above `limit`. The scoring parameter
 * `varied`, such as a gap cost, is set to `step`, and the others keep their defaults. If each
 * symbol adds `step`, the total reaches `limit` at the length limit / step. That length and the
 * next each get a pair of equal sequences, and a pair of completely different ones. */
static void add_totals_near(sequence_planner *self, const param *varied, double step, size_t limit,
                            size_t longest) {
    const size_t below =
        step >= 1 && step <= (double)limit ? (size_t)((double)limit / step) : longest;
    for (size_t i = 0; i < 4 && below < longest; i++) {
        const bool is_equal = i % 2;
        grid_spec spec = {{below + i / 2, below + i / 2},
                          is_equal ? PATTERN_RANDOM : PATTERN_CONSTANT,
                          self->domain->values,
                          random_bits(&self->random),
                          DRESSING_OPEN,
                          .frames = least_frames(self->domain),
                          .relation = is_equal ? RELATION_EQUAL : RELATION_OPPOSITE};
        set_param(&spec.params, varied->key, step);
        APPEND(&self->specs, spec);
    }
}

/* Adds pairs whose totals are just below and above the limits of 8-bit and 16-bit SIMD lanes. We
 * cannot tell which parameter is the score per symbol, so each is tried. */
static void add_lane_limits(sequence_planner *self) {
    static const size_t limits[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    enum { LONGEST = 2100 };
    const param_list *params = &self->domain->params;
    for (const param *each = params->items; each < params->items + params->count; each++) {
        for (size_t i = 0; i < COUNT_OF(limits) && each->role != PARAM_KNOB; i++) {
            add_totals_near(self, each, usual_value(each), limits[i], LONGEST);
            if (each->greatest != usual_value(each))
                add_totals_near(self, each, fmax(fmin(each->greatest, 100), each->least), limits[i],
                                LONGEST);
        }
    }
}

/* Adds two equal sequences just long enough for their score to overflow 16 bits. */
static void add_longest_match(sequence_planner *self) {
    enum { LONGEST = 17000 };
    const param *match = find_param(&self->domain->params, "match");
    const size_t length =
        match && match->greatest >= 1 ? (size_t)(INT16_MAX / match->greatest) + 1 : 0;
    if (length == 0 || length > LONGEST)
        return;
    add_pair(self, (shape){length, length}, RELATION_EQUAL, self->domain->values);
    set_param(&self->specs.items[self->specs.count - 1].params, match->key, match->greatest);
}

void plan_sequences(planner *plan, plan_depth depth) {
    const task_domain *domain = plan->domain;
    const bool thorough = depth == PLAN_THOROUGH;
    sequence_planner self = {domain, {random_bits(&plan->random)}, {0}};
    self.specs = series_specs(domain, random_bits(&self.random), thorough);
    add_empty_sides(&self, thorough ? 8 : 1);
    add_scripts(&self, thorough ? 40 : 2);
    for (relation kind = RELATION_GAPPED; kind <= RELATION_REPEATS; kind++) {
        add_random_sizes(&self, thorough ? 200 : 5, 40, kind, domain->values);
        add_random_sizes(&self, thorough ? 100 : 2, 300, kind, domain->values);
    }
    if (thorough) {
        /* Try many short sequences: they are enough to expose most bugs that need particular
         * parameter values. */
        add_random_sizes(&self, 3000, 16, RELATION_BY_SEED, domain->values);
        add_random_sizes(&self, 6, 2200, RELATION_GAPPED, domain->values);
        add_lane_limits(&self);
        add_longest_match(&self);
    }
    add_by_work(plan, self.specs);
}
