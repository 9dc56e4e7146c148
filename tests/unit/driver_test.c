/* Whole grids through the driver: totals, paths, the change between lane widths, and memory. */
#include "any_rules/general.h"
#include "drivers/driver.h"
#include "named_reference.h"
#include "solve.h"
#include "sweeps.h"

/* While it is open, malloc hands out fenced blocks. */
enum { MAX_BLOCKS = 2 };
static struct {
    bool open, at_end;
    size_t allowed, taken, freed;
    fence blocks[MAX_BLOCKS];
} heap;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void __real_free(void *block), __wrap_free(void *block);

void *__wrap_malloc(size_t size) {
    if (!heap.open)
        return __real_malloc(size);
    if (heap.taken == heap.allowed)
        return NULL;
    return fenced(&heap.blocks[heap.taken++], size, _Alignof(max_align_t), heap.at_end);
}

void __wrap_free(void *block) {
    if (heap.open)
        heap.freed += block != NULL;
    else
        __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void open_heap(size_t allowed, bool at_end) {
    heap.open = true;
    heap.at_end = at_end;
    heap.allowed = allowed;
    heap.taken = heap.freed = 0;
}

static bool close_heap(void) {
    bool clean = heap.freed == heap.taken;
    heap.open = false;
    for (size_t i = 0; i < heap.taken; i++)
        clean &= fence_held(&heap.blocks[i]);
    return clean;
}

static void require(bool holds, const gridpath_task *task, const char *otherwise) {
    if (!holds)
        print_error("%s %s: problem %d, goal %d, type %d, %zux%zu\n", set_name, otherwise,
                    (int)task->problem, (int)task->goal, (int)task->type, task->rows, task->cols);
    assert_true(holds);
}

static void assert_solves(rng *random, const sweep_set *set, const gridpath_task *task,
                          int64_t right) {
    static fence path_fence;
    int64_t total = ~right;
    open_heap(MAX_BLOCKS, one_in(random, 2));
    gridpath_status status = gridpath_best_by(BY_SWEEPS, set, task, &total);
    require(close_heap(), task, "overran or leaked its memory");
    require(status == GRIDPATH_OK && total == right, task, "gave a wrong total");

    size_t capacity = gridpath_path_capacity(task), length = SIZE_MAX;
    gridpath_position *path = fenced(&path_fence, capacity * sizeof *path, 8, one_in(random, 2));
    total = ~right;
    open_heap(MAX_BLOCKS, one_in(random, 2));
    status = gridpath_sweep_path(set, task, &total, path, capacity, &length);
    require(close_heap() && fence_held(&path_fence), task, "overran or leaked memory for a path");
    require(status == GRIDPATH_OK && total == right, task, "gave a wrong total with its path");
    require(length <= capacity && path_collects(task, path, length, right), task,
            "gave a wrong path");
}

/* Several pictures follow each other, so that a later slab needs other lanes than the first. */
static void paint_sections(rng *random, const grid_plane *plane) {
    for (size_t line = 0, count = 0; line < plane->lines; line += count) {
        count = plane->lines - line;
        count = one_in(random, 2) ? count : 1 + random_below(random, count);
        paint(random, plane, line, count, random_picture(random, plane));
    }
    while (plane->variant & WIDE_CELLS && one_in(random, 2)) {
        size_t line = random_index(random, plane->lines), at = random_index(random, plane->width);
        set_cell(plane, line, at, random_outlier(random));
    }
}

static void random_grids(const sweep_set *set) {
    static const size_t sizes[][2] = {{8, 8},    {40, 40},   {24, 130}, {24, 130},
                                      {140, 40}, {200, 200}, {700, 50}, {3, 900}};
    rng random = {rounds()};
    for (size_t i = 0; i < rounds() * TASK_KINDS * (set ? 40 : 15); i++) {
        gridpath_task task = task_of_kind(i);
        const size_t *most = RANDOM_ITEM(&random, sizes);
        size_t lines = 1 + random_below(&random, most[0]);
        grid_plane plane = lay_out(&random, &task, lines, 1 + random_below(&random, most[1]));
        paint_sections(&random, &plane);
        int64_t right = 0;
        assert_int_equal(right_answer(&task, &right), GRIDPATH_OK);
        assert_solves(&random, set, &task, right);
    }
}

TEST(totals_and_paths_agree_with_the_reference) {
    random_grids(NULL);
    for_each_set(random_grids);
}

/* The general kernel, which reals_test.c holds to the reference, says which path is right. */
static void assert_solves_reals(rng *random, const sweep_set *set, const gridpath_task *task,
                                bool may_spoil) {
    static fence fences[2];
    size_t capacity = gridpath_path_capacity(task), bytes = capacity * sizeof(gridpath_position);
    gridpath_answer right = {.path = fenced(&fences[0], bytes, 8, true), .capacity = capacity};
    gridpath_status expected =
        gridpath_general_solve(task, gridpath_problem_rules(task->problem), &right);
    for (int with_path = 0; with_path < 2; with_path++) {
        uint8_t *room = fenced(&fences[1], bytes, 8, one_in(random, 2));
        gridpath_answer answer = {.path = with_path ? (void *)room : NULL, .capacity = capacity};
        open_heap(MAX_BLOCKS, one_in(random, 2));
        grid_plane plane = gridpath_plane_of(task);
        gridpath_status status = TYPED_FOR(task->type, gridpath_sweep)(set, &plane, &answer);
        require(close_heap() && fence_held(&fences[1]), task, "overran or leaked its memory");
        require(status == GRIDPATH_OK || is_poison(room, room + bytes), task, "wrote in failing");
        require(status != SPOILED || may_spoil, task, "declined sound cells");
        if (status == SPOILED)
            continue;
        require(status == expected && bits_of(answer.real_total) == bits_of(right.real_total), task,
                "gave a wrong total");
        require(!with_path || (answer.length == right.length &&
                               !memcmp(answer.path, right.path, right.length * sizeof *right.path)),
                task, "gave another path");
    }
}

static void random_real_grids(const sweep_set *set) {
    static const size_t sizes[][2] = {{8, 8}, {40, 40}, {24, 130}, {140, 40}, {200, 200}, {3, 900}};
    rng random = {rounds()};
    for (size_t i = 0; i < rounds() * REAL_TASK_KINDS * 25; i++) {
        gridpath_task task = real_task_of_kind(i);
        const size_t *most = RANDOM_ITEM(&random, sizes);
        size_t lines = 1 + random_below(&random, most[0]),
               width = 1 + random_below(&random, most[1]);
        if (task.problem == GRIDPATH_ALIGNMENT) /* from a square to a tall plane */
            lines = (width = min_size(width, 200)) + random_index(&random, lines);
        grid_plane plane = lay_out(&random, &task, lines, width);
        size_t style = random_below(&random, SUBNORMAL);
        paint_reals(&random, &task, &plane, 0, lines, style);
        assert_solves_reals(&random, set, &task, style == NEAR_OVERFLOW);

        size_t line = random_index(&random, lines), at = random_index(&random, width);
        set_entry(task.type, cell_at(&plane, line, at), 0,
                  one_in(&random, 2) ? NAN : -losing_infinity(&task));
        assert_solves_reals(&random, set, &task, true);
    }
}

TEST(real_totals_and_paths_are_those_of_the_general_kernel) {
    random_real_grids(NULL);
    for_each_set(random_real_grids);
}

/* Ties abound, and the widths lie around those of a cone's window and of one, two and three strips.
 */
static void front_paths(const sweep_set *set) {
    enum { MOST_LINES = 300 };
    static const size_t widths[] = {28, 60, FRONT_STRIP - 4,
                                    2 * (FRONT_STRIP - MAX_SLAB_HEIGHT) - 4};
    rng random = {rounds()};
    for (size_t i = 0; i < rounds() * TASK_KINDS * 4; i++) {
        gridpath_task task = task_of_kind(i);
        if (gridpath_plane_of(&task).kind != FRONT)
            continue;
        size_t width = widths[i / TASK_KINDS % 4] + random_below(&random, 9);
        grid_plane plane =
            lay_out(&random, &task, 17 + random_below(&random, MOST_LINES - 16), width);
        paint_sections(&random, &plane);
        gridpath_position paths[2][MOST_LINES];
        int64_t total = 0;
        size_t length = 0;
        for (size_t by = 0; by < 2; by++)
            assert_int_equal(
                gridpath_sweep_path(by ? set : NULL, &task, &total, paths[by], MOST_LINES, &length),
                GRIDPATH_OK);
        require(!memcmp(paths[0], paths[1], length * sizeof **paths), &task, "gave another path");
    }
}

TEST(a_front_gives_the_same_path_in_lanes_as_in_plain_arithmetic) {
    for_each_set(front_paths);
}

/* Seams of zeros with one stroke, across a strip's edge, with a lead that outgrows a lane, or where
 * the last strip keeps its overlap. */
static void strokes(const sweep_set *set) {
    static const struct {
        size_t lines, width, first;
        picture look;
        int64_t right;
    } cases[] = {
        {129, 2400, 0, {0, 100, 2048, 1, -1, CLEAN}, 12900},
        {129, 2400, 0, {0, 100, 1792, 1, 1, CLEAN}, 12900},
        {400, 4200, 0, {0, 255, 3000, 1, 0, CLEAN}, 102000},
        {385, 600, 128, {0, 255, 590, 1, 0, CLEAN}, 65536},
        {385, 600, 0, {0, CELL_LIMIT - 1, 590, 1, 0, CLEAN}, 3229613695},
        {129, 2 * (FRONT_STRIP - MAX_SLAB_HEIGHT), 0, {0, 100, 3700, 1, 1, CLEAN}, 12900},
    };
    rng random = {1};
    for (size_t i = 0; i < 2 * sizeof cases / sizeof cases[0]; i++) {
        picture look = cases[i / 2].look;
        size_t first = cases[i / 2].first;
        gridpath_task task = {.problem = i % 2 ? GRIDPATH_GOLDMINE : GRIDPATH_SEAM,
                              .type = look.ink > UINT8_MAX ? GRIDPATH_I32 : GRIDPATH_U8};
        grid_plane plane = lay_out(&random, &task, cases[i / 2].lines, cases[i / 2].width);
        paint(&random, &plane, 0, first, (picture){0});
        paint(&random, &plane, first, plane.lines - first, look);
        if (first)
            set_cell(&plane, first - 1, (size_t)look.start, 1);
        assert_solves(&random, set, &task, cases[i / 2].right);
    }
}

static void a_boundary_that_rises_and_falls(const sweep_set *set) {
    rng random = {1};
    gridpath_task task = {.problem = GRIDPATH_LATTICE, .type = GRIDPATH_I32};
    grid_plane plane = lay_out(&random, &task, 40, 200);
    for (size_t start = 0; start + 6 <= plane.width; start += 7) {
        paint(&random, &plane, 0, plane.lines, (picture){0});
        for (size_t at = 0; at < 6; at++)
            set_cell(&plane, 0, start + at, at < 3 ? INT32_MAX : -INT32_MAX);
        assert_solves(&random, set, &task, 6442450941);
    }
}

TEST(known_totals_at_the_edges_of_strips_and_lanes) {
    for_each_set(strokes);
    for_each_set(a_boundary_that_rises_and_falls);
}

/* The driver gets a boundary that suits 16 bits, 32 or neither, and then one that suits all. */
static void narrowest_lanes(const sweep_set *set) {
    enum { WIDTH = 64, LINES = 8 * MAX_SLAB_HEIGHT };
    static const int64_t leads[] = {0, (int64_t)1 << 20, (int64_t)1 << 40};
    rng random = {1};
    for (size_t i = 0; i < 3 * TASK_KINDS; i++) {
        gridpath_task task = task_of_kind(i / 3);
        grid_plane plane = lay_out(&random, &task, LINES, WIDTH);
        paint(&random, &plane, 0, LINES, (picture){0});
        const sweep *const *vectors = set->by_kind[plane.kind];
        const sweep *narrowest = vectors[task.type == GRIDPATH_I32];
        const sweep *const expected[] = {narrowest, vectors[1], &gridpath_blocked_sweep};

        driver self = gridpath_driver(set, &plane);
        assert_true(gridpath_driver_allocate(&self, &plane, 2));
        int64_t *from = self.boundaries, *to = from + WIDTH;
        const sweep *by = NULL;
        for (size_t line = 1; line < LINES / 2;) {
            for (size_t at = 0; at < WIDTH; at++)
                from[at] = line == 1 && at > 0 ? leads[i % 3] : 0;
            slab work = {&plane, line, LINES - line, from, to, NULL, self.scratch};
            by = gridpath_drive(&self, &work);
            require(line > 1 || by == expected[i % 3], &task, "declined the narrowest lanes");
            line += work.count;
        }
        require(by == narrowest, &task, "declined to return to narrow lanes");
        free(self.allocation);
    }
}

TEST(only_the_slabs_that_need_it_are_widened) {
    for_each_set(narrowest_lanes);
}

/* On every instruction set, the small sweep must take 20x20 8-bit cells, and fronts of 16x16 32-bit
 * ones. Around the largest planes that it takes, extreme cells use all of its lanes' headroom. */
static void small_planes(const sweep_set *set) {
    static const size_t sides[] = {8, 15, 16, 17, 31, 32, 33, 48, 49, 63, 64, 65, 97, 128, 129};
    rng random = {rounds()};
    for (size_t i = 0; i < rounds() * TASK_KINDS * 100; i++) {
        gridpath_task task = task_of_kind(i);
        bool wide = task.type == GRIDPATH_I32;
        bool is_front = task.problem == GRIDPATH_GOLDMINE || task.problem == GRIDPATH_SEAM;
        bool required = i < TASK_KINDS && (is_front || !wide);
        size_t square = wide ? 16 : 20;
        size_t lines = required ? square : RANDOM_ITEM(&random, sides);
        grid_plane plane =
            lay_out(&random, &task, lines, required ? square : RANDOM_ITEM(&random, sides));
        if (required) /* it may decline because of what lies between the rows */
            memset((void *)plane.cells, 0,
                   (size_t)(cell_at(&plane, lines - 1, square - 1) - plane.cells));
        paint(&random, &plane, 0, lines, random_picture(&random, &plane));
        int64_t right = 0, best = 0;
        assert_int_equal(right_answer(&task, &right), GRIDPATH_OK);
        if (set->small[wide](&plane, &best))
            require(best == (task.goal == GRIDPATH_MIN ? -right : right), &task,
                    "gave a wrong total");
        else
            require(!required, &task, "declined a small plane");
    }
}

/* A plane too thin for one load is read from a copy. These lie around the size of that copy. */
static void thin_planes(const sweep_set *set) {
    enum { COPIED_BYTES = 512 };
    uint8_t cells[COPIED_BYTES + 32];
    rng random = {1};
    for (size_t i = 0; i < sizeof cells; i++)
        cells[i] = (uint8_t)random_below(&random, 256);
    for (size_t cols = 4; cols < 16; cols++)
        for (size_t rows = (COPIED_BYTES - 32) / cols; rows * cols <= sizeof cells; rows++) {
            gridpath_task task = {
                GRIDPATH_GOLDMINE, GRIDPATH_MAX, GRIDPATH_U8, cells, rows, cols, 0};
            int64_t right = 0;
            assert_int_equal(right_answer(&task, &right), GRIDPATH_OK);
            assert_solves(&random, set, &task, right);
        }
}

/* Half of these have a wall in the first cell, so nothing from off the plane may reach the end. */
static void small_real_planes(const sweep_set *set) {
    rng random = {rounds()};
    for (size_t i = 0; i < rounds() * REAL_TASK_KINDS * 12; i++) {
        gridpath_task task = real_task_of_kind(i);
        size_t lines = 4 + random_below(&random, 14), width = 12 + random_below(&random, 22);
        grid_plane plane = lay_out(&random, &task,
                                   lines + (task.problem == GRIDPATH_ALIGNMENT ? width : 0), width);
        size_t style = random_below(&random, SUBNORMAL);
        paint_reals(&random, &task, &plane, 0, plane.lines, style);
        if (one_in(&random, 2))
            set_entry(task.type, cell_at(&plane, 0, 0), 0, losing_infinity(&task));
        assert_solves_reals(&random, set, &task, style == NEAR_OVERFLOW);
    }

    static const float zeros[16 * 16];
    gridpath_task task = {GRIDPATH_SEAM, GRIDPATH_MAX, GRIDPATH_F32, zeros, 16, 16, 0};
    grid_plane plane = gridpath_plane_of(&task);
    float best = 1;
    require(set->small[LANES_F32](&plane, &best) && best == 0, &task, "declined a small plane");
}

TEST(small_planes_are_swept_whole) {
    for_each_set(small_real_planes);
    for_each_set(small_planes);
    for_each_set(thin_planes);
}

static void refusals(const sweep_set *set) {
    rng random = {1};
    for (size_t i = 0; i < TASK_KINDS; i++) {
        gridpath_task task = task_of_kind(i), invalid = task;
        grid_plane plane = lay_out(&random, &task, 40, 150);
        size_t room = gridpath_path_capacity(&task), length = 0;
        assert_int_equal(room, plane.kind == FRONT ? 40 : 40 + 150 - 1);
        assert_int_equal(gridpath_path_capacity(&invalid), 0);
        gridpath_position path[40 + 150];
        int64_t total = -1;
        const gridpath_status statuses[] = {
            gridpath_best_by(BY_SWEEPS, set, &invalid, &total),
            gridpath_sweep_path(set, &invalid, &total, path, room, &length),
            gridpath_sweep_path(set, &task, &total, path, room - 1, &length),
            gridpath_sweep_path(set, &task, &total, NULL, room, &length),
            gridpath_sweep_path(set, &task, &total, path, room, NULL),
        };
        for (size_t s = 0; s < sizeof statuses / sizeof statuses[0]; s++)
            assert_int_equal(statuses[s], GRIDPATH_INVALID);
        for (size_t allowed = 0; allowed < (plane.kind == FRONT ? 1 : 2); allowed++) {
            open_heap(allowed, true);
            gridpath_status status = gridpath_sweep_path(set, &task, &total, path, room, &length);
            assert_true(close_heap());
            assert_int_equal(status, GRIDPATH_NO_MEMORY);
        }
        open_heap(0, true);
        gridpath_status status = gridpath_best_by(BY_SWEEPS, set, &task, &total);
        assert_true(close_heap());
        assert_int_equal(status, GRIDPATH_NO_MEMORY);
        assert_true(total == -1 && length == 0);
    }
}

TEST(a_refusal_leaves_the_outputs_and_frees_its_memory) {
    refusals(NULL);
    for_each_set(refusals);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_leaves_the_outputs_and_frees_its_memory),
        cmocka_unit_test(totals_and_paths_agree_with_the_reference),
        cmocka_unit_test(real_totals_and_paths_are_those_of_the_general_kernel),
        cmocka_unit_test(a_front_gives_the_same_path_in_lanes_as_in_plain_arithmetic),
        cmocka_unit_test(known_totals_at_the_edges_of_strips_and_lanes),
        cmocka_unit_test(small_planes_are_swept_whole),
        cmocka_unit_test(only_the_slabs_that_need_it_are_widened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
