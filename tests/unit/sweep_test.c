/* The contract of drivers/sweep.h, one slab at a time: a sweep is exact, or it declines. It may not
 * decline a slab that fits its lanes, and it touches nothing but its outputs. */
#include "drivers/choices.h"
#include "sweeps.h"

enum { MAX_WIDTH = 3 * FRONT_STRIP };
enum { SHORTEST_RUN = 32 }; /* the steps that a wavefront must have room for */

/* One slab for one sweep. */
typedef struct {
    const sweep *by;
    gridpath_task task;
    grid_plane plane;
    size_t first, count;
    int64_t from[MAX_WIDTH];
} trial;

/* What the slab comes to in 64 bits. */
typedef struct {
    int64_t to[MAX_WIDTH];
    int64_t low[MAX_WIDTH], high[MAX_WIDTH]; /* of the totals that a run of steps may start from */
    bool has_outlier;
} answer;

static void work_out(const trial *self, answer *right) {
    const grid_plane plane = self->plane;
    int64_t *totals = right->to;
    bool has_outlier = false;
    for (size_t at = 0; at < plane.width; at++)
        totals[at] = right->low[at] = right->high[at] = self->from[at];
    for (size_t line = self->first; line < self->first + self->count; line++) {
        int64_t left = INT64_MIN, above_left = INT64_MIN;
        for (size_t at = 0; at < plane.width; at++) {
            const void *cell = cell_at(&plane, line, at);
            int64_t value =
                plane.variant & WIDE_CELLS ? *(const int32_t *)cell : *(const uint8_t *)cell;
            has_outlier |= value < -CELL_LIMIT || value >= CELL_LIMIT;
            int64_t best = totals[at];
            if (plane.kind == FRONT || plane.variant & DIAGONAL)
                best = max64(best, above_left);
            if (plane.kind == WAVEFRONT)
                best = max64(best, left);
            else if (at + 1 < plane.width)
                best = max64(best, totals[at + 1]);
            above_left = totals[at];
            totals[at] = left = best + (plane.variant & NEGATED ? -value : value);
            if (plane.kind == WAVEFRONT) {
                right->low[at] = min64(right->low[at], left);
                right->high[at] = max64(right->high[at], left);
            }
        }
    }
    right->has_outlier = has_outlier;
}

/* How much further apart one step can take two totals. */
static int64_t step_spread(const trial *self) {
    return self->plane.variant & WIDE_CELLS ? 2 * CELL_LIMIT : UINT8_MAX;
}

/* How far apart totals may be, for a lane to hold them through this many steps. */
static int64_t headroom(const trial *self, size_t steps) {
    return ((int64_t)1 << 8 * self->by->lane_bytes) - 1 - (int64_t)steps * step_spread(self);
}

static size_t steps_owed(const trial *self) {
    return self->plane.kind == FRONT ? self->count : SHORTEST_RUN;
}

/* Whether there is headroom in each stretch of the line that the lanes can hold at once. */
static bool fits(const trial *self, const answer *right) {
    enum { STRIDE = 32 };
    size_t width = self->plane.width;
    size_t stretch = self->plane.kind == FRONT ? FRONT_STRIP : self->count + SHORTEST_RUN;
    for (size_t start = 0; start < width; start += STRIDE) {
        int64_t low = INT64_MAX, high = INT64_MIN;
        for (size_t at = start; at < min_size(start + STRIDE + stretch, width); at++) {
            low = min64(low, right->low[at]);
            high = max64(high, right->high[at]);
        }
        if (high - low > headroom(self, steps_owed(self)))
            return false;
    }
    return !right->has_outlier;
}

static void require(bool holds, const trial *self, const char *otherwise) {
    if (!holds)
        print_error("%s in %zu-byte lanes %s: problem %d, variant %u, lines %zu+%zu of %zux%zu\n",
                    set_name, self->by->lane_bytes, otherwise, (int)self->task.problem,
                    self->plane.variant, self->first, self->count, self->plane.lines,
                    self->plane.width);
    assert_true(holds);
}

static bool is_scalar(const sweep *by) {
    return by == &gridpath_blocked_sweep || by == &gridpath_recording_sweep;
}

/* Holds the sweep to its contract, and says whether it took the slab. */
static bool run(rng *random, const trial *self) {
    static fence from_fence, to_fence, spare_fence;
    static answer right;
    const grid_plane *plane = &self->plane;
    size_t bytes = plane->width * sizeof(int64_t);
    int64_t *from = memcpy(fenced(&from_fence, bytes, 8, one_in(random, 2)), self->from, bytes);
    int64_t *to = fenced(&to_fence, bytes, 8, one_in(random, 2));
    slab work = {plane, self->first, self->count, from, to, NULL, NULL};
    if (is_scalar(self->by) && one_in(random, 2))
        work.to = from;

    size_t spare_bytes = plane->kind == FRONT
                             ? front_scratch_bytes(plane)
                             : choices_bytes(self->by->height, self->count, plane->width);
    void *spare = fenced(&spare_fence, spare_bytes, 64, one_in(random, 2));
    if (plane->kind == FRONT)
        work.scratch = spare;
    else if (self->by == &gridpath_recording_sweep || (!is_scalar(self->by) && one_in(random, 2)))
        work.record = spare;

    bool taken = self->by->advance(&work);
    require(fence_held(&from_fence) && fence_held(&to_fence) && fence_held(&spare_fence), self,
            "wrote out of bounds");
    require(work.to == from || memcmp(from, self->from, bytes) == 0, self, "changed `from`");
    work_out(self, &right);
    bool owes_all = plane->kind == FRONT || self->first + self->count < plane->lines;
    for (size_t at = owes_all ? 0 : plane->width - 1; taken && at < plane->width; at++)
        require(((int64_t *)work.to)[at] == right.to[at], self, "gave a wrong total");
    require(taken || !(is_scalar(self->by) || fits(self, &right)), self, "declined what fits");
    return taken;
}

/* A slab of at most `count` lines, in a plane with little to spare around it. */
static void lay_out_slab(rng *random, trial *self, size_t count, size_t width) {
    bool is_front = self->plane.kind == FRONT, is_vector = !is_scalar(self->by);
    self->count =
        min_size(count < self->by->min_lines ? self->by->min_lines : count, self->by->height);
    self->first = one_in(random, 2) ? 1 : random_magnitude(random, 20);
    bool ends_plane =
        (is_vector && !is_front && self->count < self->by->height) || one_in(random, 4);
    if (self->plane.transposed && is_vector && self->first + self->count <= TILE_STEPS)
        self->first = TILE_STEPS + 1 - self->count;
    size_t lines = self->first + self->count + (ends_plane ? 0 : random_magnitude(random, 20));
    self->plane = lay_out(random, &self->task, lines, width);
    self->plane.kind = is_front ? FRONT : WAVEFRONT; /* even for a single column */
    if (self->task.problem == GRIDPATH_MAZE)
        self->plane.variant |= DIAGONAL;
}

static void paint_slab(rng *random, const trial *self, picture look) {
    paint(random, &self->plane, self->first, self->count, look);
}

typedef enum { SPIKE, PIT, STEP_UP, STEP_DOWN, RISING, FALLING, JAGGED, OUTLINES } outline;

/* A boundary whose totals lie at most `lead` apart, somewhere far from zero. */
static void draw_boundary(rng *random, trial *self, outline form, size_t index, int64_t lead) {
    int64_t floor = random_between(random, INT32_MIN, INT32_MAX) * (int64_t)4000037;
    int64_t last = max64((int64_t)self->plane.width - 1, 1);
    for (size_t at = 0; at < self->plane.width; at++) {
        const int64_t heights[] = {
            [SPIKE] = lead * (at == index),
            [PIT] = lead * (at != index),
            [STEP_UP] = lead * (at >= index),
            [STEP_DOWN] = lead * (at < index),
            [RISING] = lead * (int64_t)at / last,
            [FALLING] = lead - lead * (int64_t)at / last,
            [JAGGED] = lead * (int64_t)random_below(random, 256) / 255,
        };
        self->from[at] = floor + heights[form];
        /* A wavefront may rely on this: without losses, its totals only rise along a line. */
        if (at && self->plane.kind == WAVEFRONT && !(self->plane.variant & (WIDE_CELLS | NEGATED)))
            self->from[at] = max64(self->from[at], self->from[at - 1]);
    }
}

typedef void experiment(rng *random, trial *self);
static experiment *current;

static void try_sweep(const sweep *by, plane_kind kind) {
    static trial self;
    for (size_t i = 0; i < TASK_KINDS; i++) {
        rng random = {(rounds() * TASK_KINDS + i) * 8 + by->lane_bytes};
        self.by = by;
        self.task = task_of_kind(i);
        self.plane = gridpath_plane_of(&self.task);
        if (self.plane.kind == kind &&
            (is_scalar(by) || by->lane_bytes >= cell_size(self.plane.variant)))
            for (size_t round = rounds(); round > 0; round--)
                current(&random, &self);
    }
}

static void try_set(const sweep_set *set) {
    for (plane_kind kind = WAVEFRONT; kind <= FRONT; kind++)
        for (size_t i = 0; i < LANE_WIDTHS; i++)
            try_sweep(set->by_kind[kind][i], kind);
}

static void on_every_vector_sweep(experiment *chosen) {
    current = chosen;
    for_each_set(try_set);
}

static picture flat(int32_t cell) {
    return (picture){.paper = cell};
}

/* Each extreme cell in turn fills the slab, so that a lead or a lag grows as fast as it can. The
 * lead goes from the greatest that fits, through those that just wrap a lane, to whole lanes. */
static void leads_at_the_limit(rng *random, trial *self) {
    bool wide = self->plane.variant & WIDE_CELLS, is_front = self->plane.kind == FRONT;
    const int32_t cells[] = {0, wide ? CELL_LIMIT - 1 : UINT8_MAX, -CELL_LIMIT};
    for (size_t i = 0; i < (wide ? 3 : 2) * 2; i++) {
        size_t count = i % 2 && is_front ? 0 : self->by->height;
        /* A wavefront's runs then start with the line. A front keeps a lag out of a lead's reach.
         */
        lay_out_slab(random, self, count, is_front ? 2 * count + 48 : i % 2 ? 49 : 161);
        int64_t limit = headroom(self, steps_owed(self)), step = step_spread(self);
        const int64_t leads[] = {limit,        limit + 1,         limit + (int64_t)self->count + 2,
                                 limit + step, headroom(self, 0), headroom(self, 0) + 1};
        paint_slab(random, self, flat(cells[i / 2]));
        for (size_t l = 0; l < sizeof leads / sizeof leads[0]; l++) {
            draw_boundary(random, self, STEP_UP, is_front ? self->plane.width - 2 : 1, leads[l]);
            bool taken = run(random, self);
            if (l == 0 && (is_front || cells[i / 2] == 0))
                require(taken, self, "declined the greatest lead that fits");
        }
    }
}

TEST(leads_at_the_limit_of_a_lane) {
    on_every_vector_sweep(leads_at_the_limit);
}

static void cells_at_the_limit(rng *random, trial *self) {
    for (size_t i = 0; self->plane.variant & WIDE_CELLS && i < 40; i++) {
        lay_out_slab(random, self, random_magnitude(random, 64), 32 + random_below(random, 100));
        paint_slab(random, self, (picture){-CELL_LIMIT, CELL_LIMIT - 1, .noise = SPECKLED});
        draw_boundary(random, self, SPIKE, 0, 0);
        require(run(random, self) || self->count > 32, self, "declined cells within the limit");
        size_t line = self->first + random_index(random, self->count);
        size_t at = random_index(random, self->plane.width);
        set_cell(&self->plane, line, at, random_outlier(random));
        require(!run(random, self), self, "overlooked a cell beyond the limit");
    }
}

TEST(one_cell_beyond_the_limit_is_noticed_anywhere) {
    on_every_vector_sweep(cells_at_the_limit);
}

/* Under a sloping boundary, each total comes down the steepest path. So one slab crosses every
 * edge of a strip at every phase. Then one strip alone gets a lead, which fits or does not. */
static void long_lines(rng *random, trial *self) {
    size_t width = (self->plane.kind == FRONT ? 2 * FRONT_STRIP : 600) + random_below(random, 200);
    lay_out_slab(random, self, one_in(random, 4) ? MAX_SLAB_HEIGHT : random_below(random, 24),
                 width);
    paint_slab(random, self, flat(1));
    for (outline form = RISING; form <= FALLING; form++) {
        draw_boundary(random, self, form, 0, (int64_t)width);
        require(run(random, self), self, "declined a gentle slope");
    }
    /* Its ends are further apart than any lane is wide, but no two neighbouring totals are. */
    draw_boundary(random, self, RISING, 0, headroom(self, 0) / 5000 * (int64_t)width);
    run(random, self);
    paint_slab(random, self, random_picture(random, &self->plane));
    for (int64_t factor = 1; factor <= 3; factor += 2) {
        size_t index = width / 2 + random_below(random, width / 2);
        draw_boundary(random, self, SPIKE, index, factor * headroom(self, steps_owed(self)));
        run(random, self);
    }
}

TEST(long_lines_whose_parts_differ) {
    on_every_vector_sweep(long_lines);
}

static int64_t random_lead(rng *random, const trial *self) {
    if (is_scalar(self->by) || one_in(random, 4))
        return (int64_t)random_magnitude(random, (size_t)step_spread(self) * 8) - 1;
    size_t steps = one_in(random, 2) ? steps_owed(self) : 16 * random_below(random, 9);
    int64_t slack = (int64_t)random_magnitude(random, (size_t)step_spread(self) * 64) - 1;
    return headroom(self, steps) + (one_in(random, 2) ? slack : -slack);
}

static void random_slabs(rng *random, trial *self) {
    size_t narrowest = self->by->min_width ? self->by->min_width : 1;
    for (size_t i = 0; i < 30; i++) {
        bool full = one_in(random, self->plane.kind == FRONT ? 8 : 2);
        size_t count = full ? self->by->height : random_magnitude(random, self->by->height);
        size_t extra =
            one_in(random, 2) ? random_below(random, 200) : random_magnitude(random, 300) - 1;
        lay_out_slab(random, self, count, narrowest + extra);
        paint_slab(random, self, random_picture(random, &self->plane));
        for (size_t again = 0; again < 3; again++) {
            outline form = (outline)random_below(random, OUTLINES);
            size_t index = random_index(random, self->plane.width);
            draw_boundary(random, self, form, index, random_lead(random, self));
            run(random, self);
        }
    }
}

TEST(random_slabs_near_the_limits) {
    on_every_vector_sweep(random_slabs);
}

TEST(scalar_sweeps_take_every_slab) {
    current = random_slabs;
    try_sweep(&gridpath_blocked_sweep, WAVEFRONT);
    try_sweep(&gridpath_blocked_sweep, FRONT);
    try_sweep(&gridpath_recording_sweep, WAVEFRONT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leads_at_the_limit_of_a_lane),
        cmocka_unit_test(one_cell_beyond_the_limit_is_noticed_anywhere),
        cmocka_unit_test(random_slabs_near_the_limits),
        cmocka_unit_test(long_lines_whose_parts_differ),
        cmocka_unit_test(scalar_sweeps_take_every_slab),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
