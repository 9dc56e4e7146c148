/* The contract of drivers/sweep.h in real lanes, one slab at a time: a sweep gives the totals of
 * plain arithmetic, never declines a sound slab, and never hides a spoiled one. */
#include "drivers/choices.h"
#include "sweeps.h"

enum { MAX_WIDTH = 3 * FRONT_STRIP };

typedef struct {
    const sweep *by;
    gridpath_task task;
    grid_plane plane;
    size_t first, count;
    double from[MAX_WIDTH];
} trial;

/* The choices of a one-sided front. */
static uint64_t right_words[MAX_WIDTH];
static const uint8_t *recorded_words; /* by the last run, or NULL */

static void work_out(const trial *self, double *totals) {
    const grid_plane *plane = &self->plane;
    bool is_front = plane->kind == FRONT, has_right = is_front && !(plane->variant & ONE_SIDED);
    memset(right_words, 0, plane->width * sizeof *right_words);
    memcpy(totals, self->from, plane->width * sizeof *totals);
    for (size_t line = self->first; line < self->first + self->count; line++) {
        double above_left = -HUGE_VAL;
        for (size_t at = 0; at < plane->width; at++) {
            double best = totals[at], cell = entry(self->task.type, cell_at(plane, line, at), 0);
            if ((is_front || plane->variant & DIAGONAL) && above_left > best)
                best = above_left;
            if (!is_front && at > 0 && totals[at - 1] > best)
                best = totals[at - 1];
            if (has_right && at + 1 < plane->width && totals[at + 1] > best)
                best = totals[at + 1];
            right_words[at] = right_words[at] << 1 | (above_left > totals[at]);
            above_left = totals[at];
            cell = plane->variant & NEGATED ? -cell : cell;
            totals[at] = self->task.type == GRIDPATH_F32 ? (float)best + (float)cell : best + cell;
        }
    }
}

static void require(bool holds, const trial *self, const char *otherwise) {
    if (!holds)
        print_error(
            "%s in real lanes of %zu bytes %s: problem %d, goal %d, lines %zu+%zu of %zux%zu\n",
            set_name, self->by->lane_bytes, otherwise, (int)self->task.problem,
            (int)self->task.goal, self->first, self->count, self->plane.lines, self->plane.width);
    assert_true(holds);
}

/* The sweep's totals, or NULL if it declined. */
static const void *run(rng *random, const trial *self) {
    static fence from_fence, to_fence, spare_fence, words_fence;
    const grid_plane *plane = &self->plane;
    size_t size = self->by->lane_bytes, bytes = plane->width * size;
    void *from = fenced(&from_fence, bytes, size, one_in(random, 2));
    for (size_t at = 0; at < plane->width; at++)
        set_entry(self->task.type, from, at, self->from[at]);
    slab work = {
        plane, self->first, self->count, from, fenced(&to_fence, bytes, size, one_in(random, 2)),
        NULL,  NULL};

    size_t spare_bytes = plane->kind == FRONT
                             ? front_scratch_bytes(plane)
                             : choices_bytes(self->by->height, self->count, plane->width);
    void *spare = fenced(&spare_fence, spare_bytes, 64, one_in(random, 2));
    if (plane->kind == FRONT)
        work.scratch = spare;
    else if (one_in(random, 2))
        work.record = spare;
    recorded_words = NULL;
    uint8_t *words = fenced(&words_fence, bytes, size, one_in(random, 2));
    if (self->task.problem == GRIDPATH_ALIGNMENT && !one_in(random, 4))
        recorded_words = work.record = words;
    bool taken = self->by->advance(&work);
    require(fence_held(&from_fence) && fence_held(&to_fence) && fence_held(&spare_fence) &&
                fence_held(&words_fence),
            self, "wrote out of bounds");
    return taken ? work.to : NULL;
}

static void assert_exact(rng *random, const trial *self) {
    static double right[MAX_WIDTH];
    const grid_plane *plane = &self->plane;
    const void *totals = run(random, self);
    require(totals, self, "declined a sound slab");
    work_out(self, right);
    bool owes_all = plane->kind == FRONT || self->first + self->count < plane->lines;
    for (size_t at = owes_all ? 0 : plane->width - 1; at < plane->width; at++)
        require(entry(self->task.type, totals, at) == right[at], self, "gave a wrong total");
    for (size_t at = 0, size = self->by->lane_bytes; recorded_words && at < plane->width; at++)
        require(!memcmp(recorded_words + at * size, &right_words[at], size), self,
                "recorded a wrong choice");
}

static void assert_shows_damage(rng *random, const trial *self) {
    size_t at = random_index(random, self->plane.width);
    set_entry(self->task.type,
              cell_at(&self->plane, self->first + random_index(random, self->count), at), 0,
              one_in(random, 2) ? NAN : -losing_infinity(&self->task));
    const void *totals = run(random, self);
    require(self->plane.kind == FRONT ? totals && !(entry(self->task.type, totals, at) < HUGE_VAL)
                                      : !totals,
            self, "hid a bad cell");
}

/* Everything around the slab is a NaN. */
static void draw_slab(rng *random, trial *self, size_t width) {
    const sweep *by = self->by;
    bool is_front = self->plane.kind == FRONT;
    size_t count =
        one_in(random, is_front ? 8 : 2) ? by->height : random_magnitude(random, by->height);
    self->count = count < by->min_lines ? by->min_lines : count;
    self->first = one_in(random, 2) ? 1 : random_magnitude(random, 20);
    if (self->plane.transposed && self->first + self->count <= TILE_STEPS)
        self->first = TILE_STEPS + 1 - self->count;
    bool ends_plane = (!is_front && self->count < by->height) || one_in(random, 4);
    size_t lines = self->first + self->count + (ends_plane ? 0 : random_magnitude(random, 20));
    self->plane = lay_out(random, &self->task, lines, width);
    paint_reals(random, &self->task, &self->plane, self->first, self->count,
                random_below(random, NEAR_OVERFLOW));

    /* Under a steep slope, each total comes from as far aside as it can. */
    double slope = 4096 * random_between(random, -1, 1);
    for (size_t at = 0; at < width; at++)
        self->from[at] =
            one_in(random, 50) ? -HUGE_VAL : slope * (double)at + random_between(random, -99, 99);
}

static void try_set(const sweep_set *set) {
    static trial self;
    rng random = {rounds()};
    for (size_t i = 0; i < rounds() * REAL_TASK_KINDS * 25; i++) {
        self.task = real_task_of_kind(i);
        self.plane = gridpath_plane_of(&self.task);
        self.by =
            set->by_kind[self.plane.kind][self.task.type == GRIDPATH_F32 ? LANES_F32 : LANES_F64];
        size_t extra =
            one_in(&random, 2) ? random_below(&random, 200) : random_magnitude(&random, 300) - 1;
        bool has_strips = self.plane.kind == FRONT && i % 25 == 0;
        draw_slab(&random, &self, (has_strips ? 2 * FRONT_STRIP : self.by->min_width) + extra);
        assert_exact(&random, &self);
        assert_shows_damage(&random, &self);
    }
}

TEST(real_sweeps_are_exact_and_show_a_bad_cell_anywhere) {
    for_each_set(try_set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_sweeps_are_exact_and_show_a_bad_cell_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
