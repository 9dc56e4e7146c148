/* Lists the grids of cells that `check` tries on a kernel, and that `stress` tries on a judge
 * solution. The domain is the set of inputs that the kernel or solution accepts. */
#include "stored.h"

#include <stdlib.h>

static void add_pattern(planner *self, shape size, pattern kind, value_range values) {
    add_spec(self,
             (grid_spec){size, kind, clamp_range(values, self->domain->values),
                         random_bits(&self->random),
                         .dressing = kind == PATTERN_CONSTANT ? DRESSING_OPEN : DRESSING_BY_SEED});
}

static void add_extreme(planner *self, shape size, pattern kind) {
    add_pattern(self, size, kind, self->domain->values);
}

/* Adds a grid filled with the greatest odd value allowed, to expose rounding. The greatest value of
 * all is often a power of two, whose sums never round. */
static void add_greatest_odd(planner *self, shape size) {
    int32_t odd = greatest_odd(self->domain->values);
    if (odd != self->domain->values.high)
        add_pattern(self, size, PATTERN_CONSTANT, (value_range){odd, odd});
}

static void add_any(planner *self, shape size) {
    add_spec(self, random_spec(&self->random, size, self->domain->values));
}

/* Adds several grids of each small shape. The first two of each shape get the same memory layout,
 * and so the same address, to catch a kernel that caches answers by address. A domain with few
 * small shapes, such as one that has only squares, gets more grids of each. */
static void add_small_shapes(planner *self, size_t sides, size_t repeats) {
    const task_domain *domain = self->domain;
    LIST_OF(shape) shapes = {0};
    for (size_t i = 0; i < sides * sides; i++) {
        shape size = {domain->rows.least + i / sides, domain->cols.least + i % sides};
        if (domain_has_shape(domain, size) &&
            (domain->takes & GRIDPATH_TAKES_NO_PATH || has_path(&domain->problem, size)))
            APPEND(&shapes, size);
    }
    if (shapes.count == 0)
        return;
    qsort(shapes.items, shapes.count, sizeof *shapes.items, compare_shapes);
    repeats *= smaller(sides * sides / shapes.count, 8);
    FOR_EACH (size, &shapes) {
        add_pattern(self, *size, PATTERN_RANDOM, (value_range){-9, 9});
        add_extreme(self, *size, PATTERN_RANDOM);
        call_spec *last = &self->calls.items[self->calls.count - 1];
        last[0].layout = last[-1].layout = (grid_layout){0};
        last[0].cells.size = *size; /* add_spec() resizes a shape that has no path: undo that */
        for (size_t more = 2; more < repeats; more++)
            add_any(self, *size);
    }
    free(shapes.items);
}

/* Adds square grids of zeros, on which a memoized kernel that uses 0 for "unknown" takes
 * exponential time. The sides grow in small steps, so that the first time-out comes on a small
 * grid. */
static void add_zero_ladder(planner *self) {
    for (size_t side = 2; side <= 40; side += side < 20 ? 2 : 4)
        add_pattern(self, (shape){side, side}, PATTERN_CONSTANT, (value_range){0, 0});
}

static void add_tile_edges(planner *self, size_t repeats) {
    static const size_t edges[] = {15, 16, 17,  31,  32,  33,  34,  63,  64,
                                   65, 66, 127, 128, 129, 130, 255, 256, 257};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        for (size_t repeat = 0; repeat < repeats; repeat++) {
            shape thin = {1 + random_below(&self->random, 3), edges[i]};
            shape wide = {edges[(i + repeat * 5) % (i + 1)], edges[i]};
            add_any(self, thin);
            add_any(self, turned(thin));
            add_any(self, wide);
            add_any(self, turned(wide));
        }
    }
}

static void add_every_side(planner *self, size_t max_side) {
    for (size_t side = 1; side <= smaller(max_side, longest_side(self->domain)); side++) {
        const shape sizes[] = {{1, side},
                               {2 + random_below(&self->random, 4), side},
                               {random_magnitude(&self->random, 160), side}};
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            add_any(self, sizes[i]);
            add_any(self, turned(sizes[i]));
        }
    }
}

/* Adds long, thin grids, whose totals and differences between neighbours overflow a narrow type. */
static void add_long_lines(planner *self, size_t lines, size_t length) {
    const shape size = {lines, length};
    add_extreme(self, size, PATTERN_CONSTANT);
    add_extreme(self, turned(size), PATTERN_CONSTANT);
    add_extreme(self, size, lines > 1 ? PATTERN_ROW : PATTERN_LOWEST);
    add_extreme(self, turned(size), lines > 1 ? PATTERN_COLUMN : PATTERN_LOWEST);
}

/* Adds constant grids whose total just exceeds the limit of a narrow type. Each uses the smallest
 * cell value that does so on the longest path. They catch a kernel that picks its type from a
 * slightly low estimate of the total. */
static void add_totals_past_limits(planner *self) {
    static const int limit_bits[] = {7, 8, 15, 16, 24, 31, 32};
    static const shape sizes[] = {{3, 3}, {9, 14}, {70, 50}, {300, 300}};
    const value_range allowed = self->domain->values;
    for (size_t i = 0; i < COUNT_OF(limit_bits) * COUNT_OF(sizes); i++) {
        const shape size = domain_fit(self->domain, sizes[i % COUNT_OF(sizes)]);
        const int64_t limit = (int64_t)1 << limit_bits[i / COUNT_OF(sizes)],
                      length = (int64_t)larger(longest_path(&self->domain->problem, size), 1),
                      cell = limit / length + 1;
        if (cell >= allowed.low && cell <= allowed.high)
            add_pattern(self, size, PATTERN_CONSTANT, (value_range){(int32_t)cell, (int32_t)cell});
        if (-cell >= allowed.low && -cell <= allowed.high)
            add_pattern(self, size, PATTERN_CONSTANT,
                        (value_range){(int32_t)-cell, (int32_t)-cell});
    }
}

static void add_every_pattern(planner *self, shape size) {
    for (pattern kind = 0; kind < PATTERN_COUNT; kind++)
        add_extreme(self, size, kind);
}

static void add_rivals(planner *self, value_range values) {
    gridpath_start start = self->domain->problem.rules.start;
    bool from_corner = start == GRIDPATH_START_CORNER;
    grid_spec spec = {{1000, 1000},
                      PATTERN_RIVALS,
                      clamp_range(values, self->domain->values),
                      (from_corner ? RIVALS_FROM_CORNER : 0) |
                          (self->domain->goal == GRIDPATH_MIN ? RIVALS_SUNKEN : 0),
                      .dressing = DRESSING_OPEN};
    if (start != GRIDPATH_START_LEFT)
        add_spec(self, spec);
    spec.seed |= RIVALS_ACROSS;
    if (start != GRIDPATH_START_TOP)
        add_spec(self, spec);
}

static void add_giants(planner *self) {
    static const shape sizes[] = {{511, 513}, {999, 1001}, {1024, 1024}, {1025, 1023},
                                  {33, 4097}, {4097, 33},  {2000, 2000}};
    /* With 8-bit cells, a total overflows 32 bits only on a line of over 8 million cells. */
    add_extreme(self, (shape){1, GRIDPATH_MAX_SIDE}, PATTERN_CONSTANT);
    add_extreme(self, (shape){GRIDPATH_MAX_SIDE, 1}, PATTERN_CONSTANT);
    for (size_t i = 1; i <= 2; i++)
        self->calls.items[self->calls.count - i].layout.gap = 0;
    add_every_pattern(self, (shape){1000, 1000});
    add_greatest_odd(self, (shape){1000, 1000});
    add_rivals(self, self->domain->values);
    add_rivals(self, (value_range){0, 10000});
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        add_any(self, sizes[i]);
}

/* Adds grids as long as the kernel's declared `max_side`, which it has probably used to size a type
 * or a buffer. */
static void add_declared_corner(planner *self) {
    enum { MOST_CELLS = 5000 * 5000 };
    size_t side = longest_side(self->domain);
    if (side <= 1000 || side == GRIDPATH_MAX_SIDE) /* add_giants covers these */
        return;
    const shape size = {smaller(side, MOST_CELLS / side), side};
    add_extreme(self, size, PATTERN_CONSTANT);
    add_extreme(self, turned(size), size.rows == side ? PATTERN_RANDOM : PATTERN_CONSTANT);
    if (self->domain->values.low < 0)
        add_extreme(self, size, PATTERN_LOWEST);
}

/* Adds three grids with huge gaps between rows in memory, so that row * stride overflows 32 bits.
 * The overflow comes at once in the first grid, and after a few rows in the second. In the third it
 * comes late, for kernels that process many rows at a time. */
static void add_far_rows(planner *self) {
    static const struct {
        shape size;
        int gap_bits;
    } grids[] = {{{2, 5}, 32}, {{6, 40}, 30}, {{140, 140}, 25}};
    for (size_t i = 0; i < COUNT_OF(grids) && longest_side(self->domain) == GRIDPATH_MAX_SIDE;
         i++) {
        add_pattern(self, grids[i].size, PATTERN_RANDOM, (value_range){-100, 100});
        self->calls.items[self->calls.count - 1].layout.gap = (uint64_t)1 << grids[i].gap_bits;
    }
}

/* Adds grids whose best cells form a winding path that the problem's moves can follow. */
static void add_trails(planner *self, size_t count, size_t side) {
    for (size_t i = 0; i < count; i++) {
        shape size = {random_magnitude(&self->random, side), side};
        add_extreme(self, i % 2 ? size : turned(size), PATTERN_TRAIL);
    }
}

static void add_tiling(planner *self, bool thorough) {
    enum { MANY_ROWS = 100000 }; /* with more rows, padding each would take too much memory */
    spec_list specs = tiling_grids(self->domain, random_bits(&self->random), thorough);
    for (size_t i = 0; i < specs.count; i++) {
        add_spec(self, specs.items[i]);
        if (specs.items[i].size.rows > MANY_ROWS)
            self->calls.items[self->calls.count - 1].layout.gap = 0;
    }
    free(specs.items);
}

void plan_stored(planner *self, plan_depth depth) {
    bool thorough = depth == PLAN_THOROUGH;
    add_zero_ladder(self);
    add_small_shapes(self, thorough ? 20 : 7, thorough ? 8 : 2);
    add_tile_edges(self, thorough ? 6 : 1);
    if (varies_band(self->domain))
        add_specs(self, banded_grids(self->domain, random_bits(&self->random), thorough));
    add_long_lines(self, 1, 1000);
    add_long_lines(self, 2, 1000);
    add_long_lines(self, 40, 600);
    add_trails(self, thorough ? 60 : 4, thorough ? 400 : 100);
    if (thorough) {
        add_every_side(self, 300);
        for (size_t i = 0; i < 8; i++)
            add_every_pattern(self, (shape){random_magnitude(&self->random, 400),
                                            random_magnitude(&self->random, 400)});
        add_long_lines(self, 1, 70000);
        add_long_lines(self, 3, 70000);
    }
    add_any(self, (shape){40, 2100});
    add_any(self, (shape){2100, 40});
    if (depth != PLAN_SCREEN) {
        add_pattern(self, (shape){1000, 1000}, PATTERN_RANDOM, (value_range){-10000, 10000});
        add_tiling(self, thorough);
        add_far_rows(self);
    }
    if (thorough) {
        add_giants(self);
        add_declared_corner(self);
        add_totals_past_limits(self);
    }
}

/* Adds several random grids of the largest size, if that is cheap. Some bugs, such as a product
 * that outgrows its modulus, need long sides and ordinary values, and show on only some such
 * grids. */
static void add_usual_largest(planner *self, size_t side) {
    enum { MOST_GRIDS = 12, CELLS_IN_ALL = 100000, SMALL_CELLS = 16 };
    const shape size = domain_fit(self->domain, (shape){side, side});
    if (area(size) <= SMALL_CELLS) /* add_small_shapes() covers these sizes */
        return;
    for (size_t i = 0; i < smaller(CELLS_IN_ALL / area(size), MOST_GRIDS); i++)
        add_spec(self, (grid_spec){size, PATTERN_RANDOM, self->domain->values,
                                   random_bits(&self->random), .dressing = DRESSING_USUAL});
}

call_plan program_plan(const task_domain *domain, uint64_t seed) {
    planner self = {domain, {seed}, {0}};
    size_t side = longest_side(domain), square = smaller(side, 2000);
    add_small_shapes(&self, 4, 3);
    add_zero_ladder(&self);
    add_any(&self, (shape){2, 17});
    add_any(&self, (shape){17, 9});
    add_trails(&self, 4, 20);
    add_long_lines(&self, 1, side);
    add_long_lines(&self, 2, side);
    static const pattern extremes[] = {PATTERN_RANDOM, PATTERN_CONSTANT, PATTERN_LOWEST};
    for (size_t i = 0; i < COUNT_OF(extremes); i++)
        add_spec(&self, (grid_spec){{square, square},
                                    extremes[i],
                                    domain->values,
                                    random_bits(&self.random),
                                    .dressing = i ? DRESSING_OPEN : DRESSING_USUAL});
    add_greatest_odd(&self, (shape){square, square});
    add_rivals(&self, domain->values);
    add_usual_largest(&self, square);
    return self.calls;
}
