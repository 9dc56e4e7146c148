/* Real cells: the reference against enumeration, and every kernel against the reference, bit for
 * bit. Paths are held to the tie rule, which is stated again here. */
#include "random_rules.h"
#include "real_cells.h"
#include "reference.h"

#include "testing.h"

#include <pthread.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { MAX_CELLS = 1 << 16 };

typedef struct {
    gridpath_task task;
    gridpath_rules rules;
} example;

/* Its cells last until the next call. There are NaNs between its rows. */
static example random_example(rng *random, size_t rows, size_t cols, bool named) {
    static double doubles[MAX_CELLS];
    static float floats[MAX_CELLS];
    example self = {{GRIDPATH_CUSTOM, .rows = rows, .cols = cols}, random_rules(random)};
    gridpath_task *task = &self.task;
    task->goal = one_in(random, 2) ? GRIDPATH_MIN : GRIDPATH_MAX;
    task->type = one_in(random, 2) ? GRIDPATH_F32 : GRIDPATH_F64;
    task->stride = cols + random_below(random, 3);
    if (named)
        self.rules =
            *gridpath_problem_rules((gridpath_problem)random_below(random, GRIDPATH_CUSTOM));
    self.rules.has_wall = !named && one_in(random, 8);
    void *cells = task->type == GRIDPATH_F32 ? (void *)floats : doubles;
    size_t style = random_below(random, STYLES), wall_gap = one_in(random, 2) ? 0 : 12;
    for (size_t i = 0; i < rows * task->stride; i++)
        set_entry(task->type, cells, i,
                  i % task->stride >= cols               ? NAN
                  : wall_gap && one_in(random, wall_gap) ? losing_infinity(task)
                                                         : random_cell(random, task->type, style));
    if (one_in(random, 4))
        set_entry(task->type, cells, random_below(random, rows * task->stride),
                  one_in(random, 2) ? NAN : -losing_infinity(task));
    task->cells = cells;
    return self;
}

static bool is_start(const gridpath_rules *rules, gridpath_position cell) {
    return (cell.row == 0 || rules->start == GRIDPATH_START_LEFT) &&
           (cell.col == 0 || rules->start == GRIDPATH_START_TOP);
}

/* Moves `cell` back by the tie rule, or returns false if the path starts there. */
static bool step_back(const example *self, const void *table, gridpath_position *cell) {
    const gridpath_task *task = &self->task;
    gridpath_rules unbanded = self->rules;
    unbanded.has_band = 0;
    const gridpath_rules *named = gridpath_problem_rules(gridpath_problem_of(&unbanded));
    const gridpath_rules *rules = named ? named : &self->rules;
    double best = is_start(rules, *cell) ? 0 : losing_infinity(task);
    gridpath_position to = *cell;
    for (size_t i = 0; i < 2 * GRIDPATH_MAX_MOVES; i++) {
        bool odd = i % 2 && rules->odd_move_count;
        gridpath_move move = (odd ? rules->odd_moves : rules->moves)[i / 2];
        gridpath_position from = {(uint32_t)((int)to.row - move.down),
                                  (uint32_t)((int)to.col - move.right)};
        if (i / 2 >= (odd ? rules->odd_move_count : rules->move_count) || from.row % 2 != i % 2 ||
            from.row >= task->rows || from.col >= task->cols)
            continue;
        double total = entry(task->type, table, from.row * task->cols + from.col);
        if (task->goal == GRIDPATH_MIN ? total < best : total > best) {
            best = total;
            *cell = from;
        }
    }
    return cell->row != to.row || cell->col != to.col;
}

static void assert_follows_tie_rule(const example *self, const void *table,
                                    const gridpath_answer *answer) {
    const gridpath_task *task = &self->task;
    gridpath_position cell = {self->rules.end == GRIDPATH_END_RIGHT ? 0 : (uint32_t)task->rows - 1,
                              self->rules.end == GRIDPATH_END_BOTTOM ? 0
                                                                     : (uint32_t)task->cols - 1};
    while (bits_of(entry(task->type, table, cell.row * task->cols + cell.col)) !=
           bits_of(answer->real_total)) {
        ++*(self->rules.end == GRIDPATH_END_RIGHT ? &cell.row : &cell.col);
        assert_true(cell.row < task->rows && cell.col < task->cols);
    }
    for (size_t i = answer->length; i-- > 0;) {
        assert_memory_equal(&answer->path[i], &cell, sizeof cell);
        assert_int_equal(step_back(self, table, &cell), i > 0);
    }
}

#define UNTOUCHED 12345.0

/* Holds one solver to a status and a total. With a path, `table` may be NULL to allow any tie. */
static void assert_gives(gridpath_solve_fn *solve, const example *self, bool with_path,
                         const void *table, gridpath_status status, double total) {
    gridpath_answer answer = {.total = 7, .real_total = UNTOUCHED}, sum = {0};
    answer.capacity = gridpath_solve_capacity(&self->task, &self->rules);
    answer.path = with_path ? test_malloc(answer.capacity * sizeof *answer.path) : NULL;
    assert_int_equal(solve(&self->task, &self->rules, &answer), status);
    assert_int_equal(bits_of(answer.real_total),
                     bits_of(status == GRIDPATH_OK ? total : UNTOUCHED));
    assert_int_equal(answer.total, 7);
    assert_int_equal(answer.length > 0, with_path && status == GRIDPATH_OK);
    if (answer.length) {
        assert_null(
            reference_add_path(&self->task, &self->rules, answer.path, answer.length, &sum));
        assert_int_equal(bits_of(sum.real_total), bits_of(total));
        if (table)
            assert_follows_tie_rule(self, table, &answer);
    }
    if (with_path)
        test_free(answer.path);
}

static void assert_every_kernel_gives(const example *self, gridpath_status status, double total) {
    void *table = test_malloc(self->task.rows * self->task.cols * sizeof(double));
    set_entry(self->task.type, table, 0, UNTOUCHED);
    assert_int_equal(gridpath_solve_table(&self->task, &self->rules, table),
                     status == GRIDPATH_NO_PATH ? GRIDPATH_OK : status);
    assert_int_equal(entry(self->task.type, table, 0) == UNTOUCHED, status == GRIDPATH_INVALID);
    for (size_t i = 0; gridpath_builtin_at(i); i++) {
        const gridpath_builtin *kernel = gridpath_builtin_at(i);
        for (int path = 0; kernel->runs_here() && path <= (kernel->best_path != NULL); path++)
            assert_gives(kernel->solve, self, path, table, status, total);
    }
    test_free(table);
}

static void assert_statuses_vary(const size_t *counts, size_t total) {
    assert_in_range(counts[GRIDPATH_OK], total / 4, total);
    assert_in_range(counts[GRIDPATH_NO_PATH], total / 20, total);
    assert_in_range(counts[GRIDPATH_INVALID], total / 20, total);
}

TEST(the_reference_agrees_with_enumeration) {
    rng random = {1};
    size_t counts[GRIDPATH_UNSUPPORTED] = {0};
    for (size_t i = 0; i < 10000; i++) {
        example self = random_example(&random, 1 + i % 4, 1 + i / 4 % 4, false);
        gridpath_answer right = {0};
        gridpath_status status = reference_best_by_enumeration(&self.task, &self.rules, &right);
        assert_gives(reference_best, &self, true, NULL, status, right.real_total);
        counts[status]++;
    }
    assert_statuses_vary(counts, 10000);
}

static void compare_with_reference(uint64_t seed, size_t count, size_t most, bool named) {
    rng random = {seed};
    size_t counts[GRIDPATH_UNSUPPORTED] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t rows = 1 + random_below(&random, most);
        example self = random_example(&random, rows, 1 + random_below(&random, most), named);
        gridpath_answer right = {0};
        gridpath_status status = reference_best(&self.task, &self.rules, &right);
        assert_every_kernel_gives(&self, status, right.real_total);
        counts[status]++;
    }
    assert_statuses_vary(counts, count);
}

TEST(every_kernel_agrees_with_the_reference_on_any_rules) {
    compare_with_reference(2, 4000, 16, false);
}

TEST(every_kernel_agrees_with_the_reference_on_named_problems) {
    compare_with_reference(3, 2000, 8, true);
    compare_with_reference(4, 400, 150, true);
}

TEST(known_answers) {
    static const struct {
        gridpath_problem problem;
        float cells[6]; /* 3 rows of 2, for the goal max */
        gridpath_status status;
        float total;
    } cases[] = {
        {GRIDPATH_ALIGNMENT, {1, NAN, 2, 3, INFINITY, 0.5F}, GRIDPATH_OK, 4.5F},
        {GRIDPATH_ALIGNMENT, {-0.0F, 0, -0.0F, -0.0F, 0, -0.0F}, GRIDPATH_OK, 0},
        {GRIDPATH_ALIGNMENT, {0x1p24F, 0, 1, 1, 0, 1}, GRIDPATH_OK, 0x1p24F}, /* added forward */
        {GRIDPATH_ALIGNMENT, {1, 0, 1, 1, 0, 0x1p24F}, GRIDPATH_OK, 0x1p24F + 2},
        {GRIDPATH_LATTICE, {1, 1, -INFINITY, 1, NAN, 1}, GRIDPATH_INVALID, 0}, /* behind a wall */
        {GRIDPATH_LATTICE, {1, -INFINITY, -INFINITY, 1, 1, 1}, GRIDPATH_NO_PATH, 0},
        {GRIDPATH_LATTICE, {FLT_MAX, FLT_MAX, 0, -FLT_MAX, 0, 0}, GRIDPATH_INVALID, 0},
        {GRIDPATH_LATTICE, {FLT_MAX, FLT_MAX, 0, -INFINITY, 0, 0}, GRIDPATH_OK, FLT_MAX},
        {GRIDPATH_SEAM, {-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX, FLT_MAX, 0}, GRIDPATH_NO_PATH, 0},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        example self = {{cases[i].problem, GRIDPATH_MAX, GRIDPATH_F32, cases[i].cells, 3, 2, 0},
                        *gridpath_problem_rules(cases[i].problem)};
        assert_gives(reference_best, &self, true, NULL, cases[i].status, cases[i].total);
        assert_every_kernel_gives(&self, cases[i].status, cases[i].total);
    }
}

TEST(a_whole_wall_marks_only_the_cells_that_equal_it) {
    const float cell = 0x1p24F;
    for (int32_t above = 0; above < 2; above++) {
        example self = {{GRIDPATH_CUSTOM, GRIDPATH_MIN, GRIDPATH_F32, &cell, 1, 1, 0},
                        {1, {{1, 0}}, .has_wall = 1, .wall = (1 << 24) + above}};
        assert_every_kernel_gives(&self, above ? GRIDPATH_OK : GRIDPATH_NO_PATH, cell);
    }
}

TEST(the_calls_for_whole_totals_refuse_real_cells) {
    const double cells[4] = {0};
    gridpath_task task = {GRIDPATH_MAZE, GRIDPATH_MAX, GRIDPATH_F64, cells, 2, 2, 0};
    gridpath_position path[3];
    int64_t totals[4];
    size_t length = 0;
    assert_int_equal(gridpath_path_capacity(&task), 3);
    assert_int_equal(gridpath_table(&task, totals), GRIDPATH_INVALID);
    for (size_t i = 0; gridpath_builtin_at(i); i++) {
        const gridpath_builtin *kernel = gridpath_builtin_at(i);
        if (kernel->runs_here())
            assert_int_equal(kernel->best(&task, totals), GRIDPATH_INVALID);
        if (kernel->runs_here() && kernel->best_path)
            assert_int_equal(kernel->best_path(&task, totals, path, 3, &length), GRIDPATH_INVALID);
    }
}

static void *solve_by_every_kernel(void *argument) {
    static gridpath_position path[MAX_CELLS];
    const example *self = argument;
    gridpath_answer answer = {0}, with_path = {.path = path, .capacity = MAX_CELLS};
    for (size_t i = 0; gridpath_builtin_at(i); i++) {
        gridpath_builtin_at(i)->solve(&self->task, &self->rules, &answer);
        gridpath_builtin_at(i)->solve(&self->task, &self->rules, &with_path);
    }
    return with_path.length ? argument : NULL;
}

TEST(a_stack_of_32_kib_is_enough) {
    pthread_attr_t small;
    pthread_attr_init(&small);
    /* Sanitizers make frames larger, and some systems allow no stack so small. */
    if (__has_feature(address_sanitizer) || pthread_attr_setstacksize(&small, 32 << 10) != 0)
        skip();
    rng random = {5};
    size_t solved = 0;
    for (size_t i = 0; i < 100; i++) {
        example self = random_example(&random, 140, 130, i % 4);
        pthread_t thread;
        void *found = NULL;
        assert_int_equal(pthread_create(&thread, &small, solve_by_every_kernel, &self), 0);
        pthread_join(thread, &found);
        solved += found != NULL;
    }
    assert_in_range(solved, 30, 100);
    pthread_attr_destroy(&small);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_answers),
        cmocka_unit_test(a_whole_wall_marks_only_the_cells_that_equal_it),
        cmocka_unit_test(the_calls_for_whole_totals_refuse_real_cells),
        cmocka_unit_test(the_reference_agrees_with_enumeration),
        cmocka_unit_test(every_kernel_agrees_with_the_reference_on_any_rules),
        cmocka_unit_test(every_kernel_agrees_with_the_reference_on_named_problems),
        cmocka_unit_test(a_stack_of_32_kib_is_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
