#include "fuzz/recipe.h"
#include "replay.h"

#include "testing.h"

TEST(the_corpus_replays) {
    int count = 0;
    LLVMFuzzerInitialize(&count, NULL);
    assert_true(replay_corpus("fuzz/corpus/recipes") >= 20);
}

/* Users keep corpora, so these bytes must mean these grids in every release. */
TEST(a_recipe_keeps_its_meaning) {
    static const uint32_t words[] = {
        0,                                                /* maze, max, u8 */
        0,          3,          4,          6,      0, 0, /* a 3x4 grid with a gap of 1 */
        1,          0,          0,          9,      7, 0, /* random 0..9 */
        2,          1,          1,          50,     2, 2, /* fill */
        3,          0,          0,          60,     2, 2, /* a falling ridge */
        4,          UINT32_MAX, UINT32_MAX, 999,    0, 0, /* poke the last cell, clamped */
        5 | 2 << 8, 0,          2,          0x2a11, 0, 0, /* a run of two */
        0,          1,          1,          0,      0, 0, /* a second call */
    };
    static const uint8_t expected[] = {60, 4, 17, 42, 3, 60, 50, 1, 9, 50, 50, 255};
    recipe input = recipe_from_bytes((const uint8_t *)words, sizeof words);
    const problem_spec maze = named_problem(GRIDPATH_MAZE);
    const task_domain domain = widest_domain(&maze, GRIDPATH_MAX, GRIDPATH_U8);
    trial calls = {0};
    expand_recipe(&input, &domain, &calls);
    assert_int_equal(calls.count, 2);
    assert_int_equal(calls.items[0].layout.gap, 1);
    assert_int_equal(cell_count(&calls.items[0].cells), sizeof expected);
    assert_memory_equal(calls.items[0].cells.cells, expected, sizeof expected);
    trial_free(&calls);
}

TEST(a_band_step_counts_only_where_the_band_varies) {
    const recipe input = {0,
                          {{.kind = STEP_GRID, .words = {6, 9}},
                           {.kind = STEP_BAND, .words = {2}},
                           {.kind = STEP_PATTERN, .words = {PATTERN_RANDOM, 0, 9}},
                           {.kind = STEP_GRID, .words = {3, 4}},
                           {.kind = STEP_BAND, .words = {1000}},
                           {.kind = STEP_GRID, .words = {3, 4}},
                           {.kind = STEP_TIES}},
                          7};
    const problem_spec maze = named_problem(GRIDPATH_MAZE);
    task_domain domain = widest_domain(&maze, GRIDPATH_MAX, GRIDPATH_U8);
    trial calls = {0};
    expand_recipe(&input, &domain, &calls);
    domain.takes = GRIDPATH_TAKES_BAND;
    expand_recipe(&input, &domain, &calls);
    const grid_band bands[] = {NO_BAND,           NO_BAND,           NO_BAND,
                               band_of_radius(2), band_of_radius(4), NO_BAND};
    assert_int_equal(calls.count, COUNT_OF(bands));
    for (size_t i = 0; i < calls.count; i++)
        assert_true(same_band(calls.items[i].cells.band, bands[i]));
    trial_free(&calls);
    assert_true(with_drawn_rules(&domain, &input).problem.rules.listed_ties);
    assert_false(with_drawn_rules(&domain, &(recipe){0}).problem.rules.listed_ties);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_replays), cmocka_unit_test(a_recipe_keeps_its_meaning),
        cmocka_unit_test(a_band_step_counts_only_where_the_band_varies)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
