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

TEST(a_pair_step_chooses_the_frames_and_the_relation) {
    const recipe input = {0,
                          {{.kind = STEP_GRID, .words = {5, 5}},
                           {.kind = STEP_PATTERN, .words = {PATTERN_RANDOM, 1, 9}},
                           {.kind = STEP_POKE, .words = {UINT32_MAX, UINT32_MAX, 77}},
                           {.kind = STEP_PAIR, .words = {3, GRIDPATH_CITYBLOCK, RELATION_EQUAL}}},
                          4};
    assert_true(recipe_key(&input).takes_pairs);
    const problem_spec dtw = named_problem(GRIDPATH_DTW);
    task_domain domain = widest_domain(&dtw, GRIDPATH_MIN, GRIDPATH_F64);
    domain.dims = (count_range){1, 8};
    domain.varies_metric = true;
    trial calls = {0};
    expand_recipe(&input, &domain, &calls);
    const grid *pair = &calls.items[0].cells;
    assert_int_equal(pair->frames.dims, 3);
    assert_int_equal(pair->frames.metric, GRIDPATH_CITYBLOCK);
    assert_memory_equal(pair->cells, series_of(pair, SERIES_Y).cells, 14 * sizeof(double));
    assert_true(cell_at(pair, 29) == 77);
    trial_free(&calls);
}

/* These reach the library's entries of pairs, and gridpath_dtw_matrix, under the sanitizers. */
TEST(the_library_passes_on_recipes_of_pairs) {
    for (uint32_t i = 0; i < 240; i++) {
        recipe input = recipe_for(
            (task_key){GRIDPATH_DTW, GRIDPATH_MIN, i % 2 ? GRIDPATH_F32 : GRIDPATH_F64, true}, 0);
        input.combination += 2 * i;
        input.steps[0] = (recipe_step){.kind = STEP_GRID, .words = {1 + i % 37, 1 + i % 23}};
        input.steps[1] = (recipe_step){.kind = STEP_PATTERN, .words = {PATTERN_RANDOM, 0, 99, i}};
        input.steps[input.count] = (recipe_step){.kind = STEP_BAND, .words = {i % 7}};
        input.count += i % 3 == 0;
        LLVMFuzzerTestOneInput((const uint8_t *)&input, recipe_bytes(&input));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_replays), cmocka_unit_test(a_recipe_keeps_its_meaning),
        cmocka_unit_test(a_band_step_counts_only_where_the_band_varies),
        cmocka_unit_test(a_pair_step_chooses_the_frames_and_the_relation),
        cmocka_unit_test(the_library_passes_on_recipes_of_pairs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
