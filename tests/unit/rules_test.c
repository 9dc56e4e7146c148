/* Rules as data: the reference against enumeration, and every kernel against the reference. */
#include "random_rules.h"
#include "reference.h"

#include "testing.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define SANITIZED __has_feature(address_sanitizer)

enum { MAX_CELLS = 1 << 16 };

typedef struct {
    gridpath_task task;
    gridpath_rules rules;
} example;

/* Its cells last until the next call. */
static example random_example(rng *random, size_t rows, size_t cols) {
    static uint8_t bytes[MAX_CELLS];
    static int32_t words[MAX_CELLS];
    static const int32_t ranges[][2] = {{0, 1},
                                        {-3, 3},
                                        {0, 255},
                                        {INT32_MIN, INT32_MAX},
                                        {INT32_MIN, INT32_MIN + 1},
                                        {INT32_MAX - 1, INT32_MAX}};
    const int32_t *range = RANDOM_ITEM(random, ranges);
    example self = {{GRIDPATH_CUSTOM, .rows = rows, .cols = cols}, random_rules(random)};
    self.task.goal = one_in(random, 2) ? GRIDPATH_MIN : GRIDPATH_MAX;
    self.task.type = one_in(random, 2) ? GRIDPATH_U8 : GRIDPATH_I32;
    self.task.cells = self.task.type == GRIDPATH_U8 ? (void *)bytes : words;
    self.task.stride = one_in(random, 2) ? 0 : cols + random_below(random, 3);
    self.rules.has_wall = one_in(random, 2);
    self.rules.wall = one_in(random, 4) ? range[0] : random_between(random, -1, 9);
    for (size_t i = 0; i < rows * (cols + 2); i++) {
        words[i] =
            one_in(random, 12) ? self.rules.wall : random_between(random, range[0], range[1]);
        bytes[i] = (uint8_t)words[i];
    }
    return self;
}

/* Holds one solver to a status and a total, with a legal path if `with_path`. */
static void assert_gives(gridpath_solve_fn *solve, const example *self, bool with_path,
                         gridpath_status status, int64_t total) {
    gridpath_answer answer = {.total = ~total, .length = SIZE_MAX}, sum = {.total = ~total};
    answer.capacity = gridpath_solve_capacity(&self->task, &self->rules);
    assert_in_range(answer.capacity, 1, self->task.rows * self->task.cols);
    answer.path = with_path ? test_malloc(answer.capacity * sizeof *answer.path) : NULL;
    assert_int_equal(solve(&self->task, &self->rules, &answer), status);
    assert_int_equal(answer.total, status == GRIDPATH_OK ? total : ~total);
    if (with_path && status == GRIDPATH_OK) {
        assert_in_range(answer.length, 1, answer.capacity);
        assert_null(
            reference_add_path(&self->task, &self->rules, answer.path, answer.length, &sum));
        assert_int_equal(sum.total, total);
    } else {
        assert_true(answer.length == SIZE_MAX);
    }
    if (with_path)
        test_free(answer.path);
}

static void assert_every_kernel_gives(const example *self, gridpath_status status, int64_t total) {
    for (size_t i = 0; gridpath_builtin_at(i); i++) {
        const gridpath_builtin *kernel = gridpath_builtin_at(i);
        bool runs = kernel->runs_here();
        assert_gives(kernel->solve, self, false, runs ? status : GRIDPATH_UNSUPPORTED, total);
        assert_gives(kernel->solve, self, true,
                     runs && kernel->best_path ? status : GRIDPATH_UNSUPPORTED, total);
    }
}

TEST(the_reference_agrees_with_enumeration) {
    rng random = {1};
    size_t solved = 0;
    for (size_t i = 0; i < 10000; i++) {
        bool is_long = i % 4 == 0; /* so that the longest moves fit */
        size_t first = is_long ? 9 : 1 + i / 4 % 4, second = 1 + i / 16 % (is_long ? 2 : 4);
        example self = one_in(&random, 2) ? random_example(&random, first, second)
                                          : random_example(&random, second, first);
        if (is_long) { /* many moves would make millions of paths */
            self.rules.move_count = (self.rules.move_count - 1) % 5 + 1;
            self.rules.odd_move_count %= 6;
        }
        gridpath_answer right = {0};
        gridpath_status status = reference_best_by_enumeration(&self.task, &self.rules, &right);
        assert_gives(reference_best, &self, true, status, right.total);
        solved += status == GRIDPATH_OK;
    }
    assert_in_range(solved, 4000, 8000);
}

TEST(every_kernel_agrees_with_the_reference) {
    rng random = {2};
    size_t solved = 0;
    for (size_t i = 0; i < 4000; i++) {
        size_t most = i % 10 ? 20 : 70, rows = 1 + random_below(&random, most);
        example self = random_example(&random, rows, 1 + random_below(&random, most));
        gridpath_answer right = {0};
        gridpath_status status = reference_best(&self.task, &self.rules, &right);
        assert_every_kernel_gives(&self, status, right.total);
        solved += status == GRIDPATH_OK;
    }
    assert_in_range(solved, 1600, 3200);
}

/* If no move goes up or left, a cell's entry is the answer for the grid that ends there. Otherwise
 * that holds for the last cell alone. */
TEST(tables_agree_with_the_reference) {
    rng random = {3};
    for (size_t i = 0; i < 3000; i++) {
        enum { SIDE = 7 };
        example self = random_example(&random, 1 + i % SIDE, 1 + i / SIDE % SIDE), part = self;
        int64_t totals[SIDE * SIDE];
        assert_int_equal(gridpath_solve_table(&self.task, &self.rules, totals), GRIDPATH_OK);
        bool turns_back = false;
        for (size_t m = 0; m < GRIDPATH_MAX_MOVES; m++)
            turns_back |= self.rules.moves[m].down < 0 || self.rules.moves[m].right < 0 ||
                          self.rules.odd_moves[m].down < 0 || self.rules.odd_moves[m].right < 0;
        turns_back |= self.rules.has_band; /* a smaller grid has another band */
        part.rules.end = GRIDPATH_END_CORNER;
        part.task.stride = self.task.stride ? self.task.stride : self.task.cols;
        size_t count = self.task.rows * self.task.cols;
        for (size_t at = turns_back ? count - 1 : 0; at < count; at++) {
            gridpath_answer right = {.total = GRIDPATH_UNREACHABLE};
            part.task.rows = at / self.task.cols + 1;
            part.task.cols = at % self.task.cols + 1;
            reference_best(&part.task, &part.rules, &right);
            assert_int_equal(totals[at], right.total);
        }
    }
}

static const gridpath_rules triangle = {2, {{1, 0}, {1, 1}}, .end = GRIDPATH_END_BOTTOM};

TEST(known_totals) {
    static const int32_t cells[] = {1, 9, 2, 3, -1, 4, 5, 6, 7};
    static const struct {
        gridpath_rules rules;
        gridpath_status status;
        int64_t total;
    } cases[] = {
        {{2, {{1, 0}, {1, 1}}, .end = GRIDPATH_END_BOTTOM}, GRIDPATH_OK, 10},
        {{2, {{0, 1}, {1, 0}}, .has_wall = 1, .wall = 9}, GRIDPATH_OK, 22},
        {{2, {{0, 1}, {1, 0}}, .has_wall = 1, .wall = 1}, GRIDPATH_NO_PATH, 0},
        {{1, {{1, 1}}, .has_wall = 1, .wall = -1}, GRIDPATH_NO_PATH, 0},
        {{2, {{1, 2}, {2, 1}}, .end = GRIDPATH_END_RIGHT}, GRIDPATH_OK, 5},
        {{2, {{0, 1}, {1, -2}}, .start = GRIDPATH_START_TOP}, GRIDPATH_OK, 36},
        {{2, {{1, 0}, {-2, 1}}, .start = GRIDPATH_START_LEFT}, GRIDPATH_OK, 36},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        example self = {{GRIDPATH_CUSTOM, GRIDPATH_MAX, GRIDPATH_I32, cells, 3, 3, 0},
                        cases[i].rules};
        assert_gives(reference_best, &self, true, cases[i].status, cases[i].total);
        assert_every_kernel_gives(&self, cases[i].status, cases[i].total);
    }
}

/* Totals of bytes are kept in 32 bits up to 2^28, and a path that a wall closed must not revive. */
TEST(long_paths_on_each_side_of_32_bit_totals) {
    enum { LAST_NARROW = (1 << 28) / 255, LONGEST = 9000000 };
    static const size_t lengths[] = {LAST_NARROW, LAST_NARROW + 2, LONGEST};
    static uint8_t cells[LONGEST];
    memset(cells, 255, sizeof cells);
    for (size_t i = 0; i < 4 * COUNT(lengths); i++) {
        bool closed = i / 2 % 2;
        example self = {
            {GRIDPATH_CUSTOM, (gridpath_goal)(i % 2), GRIDPATH_U8, cells, 1, lengths[i / 4], 0},
            {1, {{0, 1}}, .has_wall = 1}};
        cells[1] = closed ? 0 : 255;
        assert_gives(gridpath_solve, &self, false, closed ? GRIDPATH_NO_PATH : GRIDPATH_OK,
                     255 * (int64_t)lengths[i / 4]);
    }
}

static void assert_path_on_zeros(gridpath_rules rules, size_t length,
                                 const gridpath_position *right) {
    static const uint8_t zeros[9];
    gridpath_position path[9];
    gridpath_answer answer = {.path = path, .capacity = COUNT(path)};
    gridpath_task task = {GRIDPATH_CUSTOM, .cells = zeros, .rows = 3, .cols = 3};
    assert_int_equal(gridpath_solve(&task, &rules, &answer), GRIDPATH_OK);
    assert_int_equal(answer.length, length);
    assert_memory_equal(path, right, length * sizeof *path);
}

TEST(ties_go_to_the_first_end_then_to_starting_then_to_the_first_move) {
    typedef const gridpath_position cells[];
    assert_path_on_zeros(triangle, 3, (cells){{0, 0}, {1, 0}, {2, 0}});
    assert_path_on_zeros((gridpath_rules){2, {{0, 1}, {1, 0}}, .start = GRIDPATH_START_LEFT}, 3,
                         (cells){{2, 0}, {2, 1}, {2, 2}});
    assert_path_on_zeros((gridpath_rules){2, {{0, 2}, {2, 0}}, .end = GRIDPATH_END_CORNER}, 3,
                         (cells){{0, 0}, {2, 0}, {2, 2}});
    assert_path_on_zeros((gridpath_rules){2, {{2, 0}, {0, 2}}, .end = GRIDPATH_END_CORNER}, 3,
                         (cells){{0, 0}, {0, 2}, {2, 2}});
}

TEST(named_problems_are_recognised_and_know_their_shapes) {
    static const uint8_t zeros[49];
    for (gridpath_problem problem = 0; gridpath_problem_name(problem); problem++) {
        gridpath_rules rules = *gridpath_problem_rules(problem);
        for (size_t i = 0; i < 49; i++) {
            gridpath_task task = {problem, .cells = zeros, .rows = 1 + i / 7, .cols = 1 + i % 7};
            gridpath_position path[14];
            gridpath_answer answer = {.path = path, .capacity = COUNT(path)};
            gridpath_status status = reference_best(&task, &rules, &answer);
            size_t capacity = gridpath_solve_capacity(&task, NULL);
            assert_int_equal(capacity > 0, status == GRIDPATH_OK);
            assert_int_equal(capacity, gridpath_path_capacity(&task));
            assert_int_equal(gridpath_solve(&task, NULL, &answer), status);
            assert_int_equal(gridpath_best(&task, &answer.total), status);
            assert_int_equal(gridpath_best_path(&task, &answer.total, path, 14, &answer.length),
                             status);
        }
        rules.moves[rules.move_count++] = rules.moves[0];
        rules.moves[0] = rules.moves[1];
        assert_int_equal(gridpath_problem_of(&rules), problem);
        rules.has_wall = 1;
        assert_int_equal(gridpath_problem_of(&rules), GRIDPATH_CUSTOM);
    }
    assert_int_equal(gridpath_problem_of(&triangle), GRIDPATH_CUSTOM);
    assert_int_equal(gridpath_problem_of(NULL), GRIDPATH_CUSTOM);
    assert_null(gridpath_problem_rules(GRIDPATH_CUSTOM));
}

/* The reference takes a named problem's rules from the library, so they are stated again here. */
TEST(named_problems_have_their_documented_rules) {
    static const struct {
        const char *name;
        gridpath_rules rules;
    } stated[] = {
        {"maze", {3, .moves = {{0, 1}, {1, 1}, {1, 0}}}},
        {"honeycomb", {2, {{0, 1}, {1, 0}}, 2, .odd_moves = {{0, 1}, {1, 1}}}},
        {"goldmine",
         {3, {{0, 1}, {1, 1}, {-1, 1}}, .start = GRIDPATH_START_LEFT, .end = GRIDPATH_END_RIGHT}},
        {"lattice", {2, .moves = {{0, 1}, {1, 0}}}},
        {"seam",
         {3, {{1, 0}, {1, 1}, {1, -1}}, .start = GRIDPATH_START_TOP, .end = GRIDPATH_END_BOTTOM}},
        {"alignment", {2, .moves = {{1, 0}, {1, 1}}}},
    };
    for (size_t i = 0; i < COUNT(stated); i++) {
        assert_string_equal(gridpath_problem_name((gridpath_problem)i), stated[i].name);
        assert_memory_equal(gridpath_problem_rules((gridpath_problem)i), &stated[i].rules,
                            sizeof(gridpath_rules));
    }
    assert_null(gridpath_problem_name((gridpath_problem)COUNT(stated)));
    const gridpath_rules dtw = {3, {{1, 1}, {0, 1}, {1, 0}}, .listed_ties = 1};
    assert_string_equal(gridpath_problem_name(GRIDPATH_DTW), "dtw");
    assert_memory_equal(gridpath_problem_rules(GRIDPATH_DTW), &dtw, sizeof dtw);
}

TEST(bad_rules_are_refused_with_their_cause) {
    static const struct {
        const char *cause;
        gridpath_rules rules;
    } cases[] = {
        {"no moves", {0}},
        {"more than 32", {.move_count = 33}},
        {"more than 32", {1, {{1, 0}}, .odd_move_count = 33}},
        {"further", {1, .moves = {{1, -9}}}},
        {"stays", {1, {{1, 0}}, .odd_move_count = 1}},
        {"circle", {2, .moves = {{1, -1}, {-1, 1}}}},
        {"circle", {1, {{1, 0}}, 1, .odd_moves = {{-1, 0}}}},
        {"start", {1, {{1, 0}}, .start = (gridpath_start)3}},
        {"end", {1, {{1, 0}}, .end = (gridpath_end)3}},
        {"reserved", {1, {{1, 0}}, .reserved = {[4] = 1}}},
    };
    const uint8_t cells[4] = {0};
    gridpath_task task = {GRIDPATH_CUSTOM, .cells = cells, .rows = 2, .cols = 2};
    gridpath_position path[1];
    gridpath_answer answer = {0}, cramped = {.path = path, .capacity = 1};
    int64_t totals[4];
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_non_null(strstr(gridpath_rules_error(&cases[i].rules), cases[i].cause));
        assert_int_equal(gridpath_solve(&task, &cases[i].rules, &answer), GRIDPATH_INVALID);
        assert_int_equal(gridpath_solve_table(&task, &cases[i].rules, totals), GRIDPATH_INVALID);
        assert_int_equal(gridpath_solve_capacity(&task, &cases[i].rules), 0);
    }
    assert_int_equal(gridpath_solve(&task, NULL, &answer), GRIDPATH_INVALID);
    assert_int_equal(gridpath_solve(&task, &triangle, NULL), GRIDPATH_INVALID);
    assert_int_equal(gridpath_solve(&task, &triangle, &cramped), GRIDPATH_INVALID);
    assert_int_equal(reference_best(&task, &triangle, &cramped), GRIDPATH_INVALID);
    assert_int_equal(gridpath_best(&task, totals), GRIDPATH_INVALID);
    task.problem = GRIDPATH_MAZE;
    assert_int_equal(gridpath_solve(&task, &triangle, &answer), GRIDPATH_INVALID);
}

TEST(a_path_through_a_wall_is_illegal) {
    const uint8_t cells[] = {1, 2};
    const gridpath_position path[] = {{0, 0}, {1, 0}};
    gridpath_task task = {GRIDPATH_CUSTOM, .cells = cells, .rows = 2, .cols = 1};
    gridpath_rules rules = {1, {{1, 0}}, .has_wall = 1, .wall = 2};
    assert_string_equal(reference_add_path(&task, &rules, path, 2, &(gridpath_answer){0}),
                        "the path enters a wall");
}

static void *solve_by_every_kernel(void *argument) {
    static gridpath_position path[MAX_CELLS];
    const example *self = argument;
    gridpath_answer answer = {0}, with_path = {.path = path, .capacity = MAX_CELLS};
    for (size_t i = 0; gridpath_builtin_at(i); i++)
        gridpath_builtin_at(i)->solve(&self->task, &self->rules, &answer);
    gridpath_status status = gridpath_solve(&self->task, &self->rules, &with_path);
    return status == GRIDPATH_OK || status == GRIDPATH_NO_PATH ? NULL : argument;
}

TEST(a_stack_of_32_kib_is_enough) {
    static const size_t shapes[][2] = {{4000, 3}, {3, 4000}, {130, 130}};
    pthread_attr_t small;
    pthread_attr_init(&small);
    /* Sanitizers make frames larger, and some systems allow no stack so small. */
    if (SANITIZED || pthread_attr_setstacksize(&small, 32 << 10) != 0)
        skip();
    rng random = {4};
    for (size_t i = 0; i < 300; i++) {
        example self = random_example(&random, shapes[i % 3][0], shapes[i % 3][1]);
        pthread_t thread;
        void *failed = NULL;
        assert_int_equal(pthread_create(&thread, &small, solve_by_every_kernel, &self), 0);
        pthread_join(thread, &failed);
        assert_null(failed);
    }
    pthread_attr_destroy(&small);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_totals),
        cmocka_unit_test(the_reference_agrees_with_enumeration),
        cmocka_unit_test(every_kernel_agrees_with_the_reference),
        cmocka_unit_test(tables_agree_with_the_reference),
        cmocka_unit_test(long_paths_on_each_side_of_32_bit_totals),
        cmocka_unit_test(ties_go_to_the_first_end_then_to_starting_then_to_the_first_move),
        cmocka_unit_test(named_problems_are_recognised_and_know_their_shapes),
        cmocka_unit_test(named_problems_have_their_documented_rules),
        cmocka_unit_test(bad_rules_are_refused_with_their_cause),
        cmocka_unit_test(a_path_through_a_wall_is_illegal),
        cmocka_unit_test(a_stack_of_32_kib_is_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
