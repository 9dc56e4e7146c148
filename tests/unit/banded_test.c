/* The banded wavefront and the sweeps' tables, on every instruction set. The reference gives the
 * total. The general kernel gives the path and the scalar kernel the table, and other tests hold
 * those two to the reference. */
#include "any_rules/general.h"
#include "reference.h"
#include "solve.h"
#include "sweeps.h"

static const gridpath_rules *rules_of(gridpath_problem problem) {
    return gridpath_problem_rules(problem);
}

static size_t random_side(rng *random) {
    return one_in(random, 3) ? random_magnitude(random, 40)
                             : 1 + random_below(random, one_in(random, 4) ? 200 : 70);
}

static gridpath_rules random_banded_rules(rng *random) {
    static const gridpath_problem moves[] = {GRIDPATH_DTW, GRIDPATH_MAZE, GRIDPATH_LATTICE};
    gridpath_rules rules = *rules_of(RANDOM_ITEM(random, moves));
    rules.listed_ties = 1;
    rules.start = one_in(random, 3) ? GRIDPATH_START_TOP : GRIDPATH_START_CORNER;
    rules.end = one_in(random, 3) ? GRIDPATH_END_BOTTOM : GRIDPATH_END_CORNER;
    rules.has_band = !one_in(random, 3);
    rules.band = (uint32_t)random_magnitude(random, 150) - 1;
    return rules;
}

static void set_any_cell(const gridpath_task *task, size_t row, size_t col, double value) {
    size_t index = row * task->stride + col;
    if (is_real_type(task->type))
        set_entry(task->type, (void *)task->cells, index, value);
    else if (task->type == GRIDPATH_U8)
        ((uint8_t *)task->cells)[index] = (uint8_t)fabs(value);
    else
        ((int32_t *)task->cells)[index] = (int32_t)value;
}

/* Closed cells, and the bytes between the rows, hold what would win or spoil if it counted. */
static void fill_grid(rng *random, gridpath_task *task, const gridpath_rules *rules) {
    static fence memory;
    size_t size = type_size(task->type), style = random_below(random, STYLES + 2);
    task->stride = task->cols + (one_in(random, 2) ? 0 : random_magnitude(random, 20));
    size_t bytes = ((task->rows - 1) * task->stride + task->cols) * size;
    task->cells = memset(fenced(&memory, bytes, size, one_in(random, 2)), 0xff, bytes);
    bool is_real = is_real_type(task->type), walled = is_real && one_in(random, 4);
    int32_t most = style % 2 ? 2 : task->type == GRIDPATH_I32 ? INT32_MAX : 255;
    band_limits band = band_of(rules, task->rows, task->cols);
    for (size_t row = 0; row < task->rows; row++)
        for (size_t col = first_open(band, row); col < open_end(band, row, task->cols); col++)
            set_any_cell(task, row, col,
                         walled && one_in(random, 30) ? losing_infinity(task)
                         : is_real && style < STYLES  ? random_cell(random, task->type, style)
                                                      : random_between(random, -most, most));
    if (is_real && one_in(random, 10))
        set_any_cell(task, random_index(random, task->rows), random_index(random, task->cols),
                     one_in(random, 2) ? NAN : -losing_infinity(task));
}

static gridpath_task random_task(rng *random, const gridpath_rules *rules) {
    gridpath_task task = {GRIDPATH_CUSTOM, .goal = (gridpath_goal)random_below(random, 2)};
    task.type = (gridpath_cell_type)(one_in(random, 4) ? random_below(random, 2)
                                                       : 2 + random_below(random, 2));
    task.rows = random_side(random);
    task.cols = one_in(random, 3) ? task.rows : random_side(random);
    fill_grid(random, &task, rules);
    return task;
}

/* Returns whether the sweep solved the task itself, which it must unless a total could be spoiled.
 */
static bool assert_solves(const sweep_set *set, const gridpath_task *task,
                          const gridpath_rules *rules, bool with_path) {
    static fence rooms[2];
    gridpath_answer right = {0}, general = {0}, given = {0};
    general.capacity = given.capacity = gridpath_solve_capacity(task, rules);
    general.path = fenced(&rooms[0], general.capacity * sizeof *general.path, 4, true);
    given.path = with_path
                     ? fenced(&rooms[1], given.capacity * sizeof *given.path, 4, task->rows % 2)
                     : NULL;
    gridpath_status status = reference_best(task, rules, &right);
    assert_int_equal(gridpath_general_solve(task, rules, &general), status);

    banded_plane plane;
    assert_true(gridpath_banded_plane(&plane, task, rules, with_path));
    gridpath_status swept = gridpath_sweep_banded(set, &plane, &given, NULL);
    if (swept == SPOILED) {
        assert_false(set->for_reals[task->type == GRIDPATH_F64].cannot_spoil(&plane));
        swept = gridpath_solve_by(BY_SWEEPS, set, task, rules, &given);
        assert_int_equal(swept, status);
        return false;
    }
    assert_int_equal(swept, status);
    assert_int_equal(given.total, right.total);
    assert_int_equal(bits_of(given.real_total), bits_of(right.real_total));
    if (with_path) {
        assert_int_equal(given.length, general.length);
        assert_memory_equal(given.path, general.path, given.length * sizeof *given.path);
        assert_true(fence_held(&rooms[1]));
    }
    return true;
}

static void assert_same_table(const sweep_set *set, const gridpath_task *task,
                              const gridpath_rules *rules) {
    static fence tables[2];
    size_t size = is_real_type(task->type) ? type_size(task->type) : sizeof(int64_t),
           bytes = task->rows * task->cols * size;
    void *right = fenced(&tables[0], bytes, size, true),
         *given = fenced(&tables[1], bytes, size, task->cols % 2);
    assert_int_equal(gridpath_sweep_table(set, task, rules, given),
                     gridpath_sweep_table(NULL, task, rules, right));
    assert_true(memcmp(given, right, bytes) == 0);
    assert_true(fence_held(&tables[1]));
}

static void check_banded_grids(const sweep_set *set) {
    rng random = {rounds()};
    size_t count = 900 * rounds(), swept = 0;
    for (size_t i = 0; i < count; i++) {
        gridpath_rules rules = random_banded_rules(&random);
        gridpath_task task = random_task(&random, &rules);
        swept += assert_solves(set, &task, &rules, i % 3);
        if (i % 3 == 0)
            assert_same_table(set, &task, &rules);
    }
    assert_in_range(swept, count * 3 / 4, count - 1);
}

TEST(bands_ties_and_open_ends_agree_with_the_reference) {
    for_each_set(check_banded_grids);
}

static void check_named_tables(const sweep_set *set) {
    rng random = {rounds() + 1};
    for (size_t i = 0; i < 400 * rounds(); i++) {
        gridpath_rules rules = *rules_of((gridpath_problem)(i % GRIDPATH_CUSTOM));
        gridpath_task task = random_task(&random, &rules);
        assert_same_table(set, &task, &rules);
    }
}

TEST(every_named_problem_has_the_scalar_table) {
    for_each_set(check_named_tables);
}

/* A float holds totals of bytes up to 2^24, and a double those of 32-bit cells up to 2^53. */
TEST(whole_cells_get_lanes_that_hold_their_totals) {
    static uint8_t bytes[2 * 70000];
    memset(bytes, 255, sizeof bytes);
    gridpath_rules rules = *rules_of(GRIDPATH_LATTICE);
    rules.end = GRIDPATH_END_BOTTOM;
    for (size_t cols = 65790; cols < 65798; cols++) {
        gridpath_task task = {GRIDPATH_CUSTOM, GRIDPATH_MAX, GRIDPATH_U8, bytes, 2, cols, 0};
        gridpath_answer answer = {0};
        assert_int_equal(gridpath_solve(&task, &rules, &answer), GRIDPATH_OK);
        assert_int_equal(answer.total, 255 * (cols + 1));
    }
    banded_plane plane;
    gridpath_task wide = {GRIDPATH_CUSTOM, GRIDPATH_MAX, GRIDPATH_I32, bytes, 1, (1 << 22) - 1, 0};
    assert_true(gridpath_banded_plane(&plane, &wide, &rules, false));
    wide.cols++;
    assert_false(gridpath_banded_plane(&plane, &wide, &rules, false));
}

TEST(a_named_problem_takes_a_band_and_dtw_prefers_the_diagonal) {
    static const uint8_t zeros[9], cells[] = {0, 0, 9, 0, 1, 0, 0, 0, 0};
    gridpath_position path[5];
    gridpath_answer answer = {.path = path, .capacity = 5};
    gridpath_task task = {GRIDPATH_DTW, GRIDPATH_MIN, GRIDPATH_U8, zeros, 3, 3, 0};
    assert_int_equal(gridpath_solve(&task, NULL, &answer), GRIDPATH_OK);
    assert_int_equal(answer.length, 3);
    task.goal = GRIDPATH_MAX;
    assert_int_equal(gridpath_solve(&task, NULL, &answer), GRIDPATH_INVALID);
    assert_int_equal(gridpath_best(&task, &answer.total), GRIDPATH_INVALID);
    task.problem = GRIDPATH_CUSTOM;
    assert_int_equal(gridpath_solve(&task, rules_of(GRIDPATH_DTW), &answer), GRIDPATH_OK);
    assert_int_equal(answer.length, 3);

    gridpath_rules rules = *rules_of(GRIDPATH_LATTICE);
    task = (gridpath_task){GRIDPATH_LATTICE, GRIDPATH_MAX, GRIDPATH_U8, cells, 3, 3, 0};
    rules.has_band = 1;
    assert_int_equal(gridpath_problem_of(&rules), GRIDPATH_CUSTOM);
    assert_int_equal(gridpath_solve(&task, &rules, &answer), GRIDPATH_NO_PATH);
    for (rules.band = 1; rules.band < 4; rules.band++) {
        assert_int_equal(gridpath_solve(&task, &rules, &answer), GRIDPATH_OK);
        assert_int_equal(answer.total, rules.band == 1 ? 1 : 9);
    }
    rules = *rules_of(GRIDPATH_MAZE);
    rules.listed_ties = 1;
    assert_int_equal(gridpath_problem_of(&rules), GRIDPATH_CUSTOM);
    assert_int_equal(gridpath_problem_of(rules_of(GRIDPATH_DTW)), GRIDPATH_DTW);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bands_ties_and_open_ends_agree_with_the_reference),
        cmocka_unit_test(every_named_problem_has_the_scalar_table),
        cmocka_unit_test(whole_cells_get_lanes_that_hold_their_totals),
        cmocka_unit_test(a_named_problem_takes_a_band_and_dtw_prefers_the_diagonal)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
