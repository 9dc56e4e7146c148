/* Grids on which small changes to the sweeps gave wrong totals, and the figures that find such. */
#include "fuzz/recipe.h"
#include "harness/verdicts/oracle.h"
#include "inputs/stored/stored.h"

#include <stdlib.h>

#include "testing.h"

static void expect_total(gridpath_problem problem, grid cells, int64_t right) {
    const problem_spec named = named_problem(problem);
    const task_domain domain = widest_domain(&named, GRIDPATH_MAX, cells.type);
    gridpath_task task = domain_task(&domain, &cells).task;
    assert_int_equal(ask_oracle(our_oracle(), &domain, &cells).total.whole, right);
    for (size_t i = 0; gridpath_builtin_at(i); i++) {
        int64_t total = 0;
        if (!gridpath_builtin_at(i)->runs_here())
            continue;
        assert_int_equal(gridpath_builtin_at(i)->best(&task, &total), GRIDPATH_OK);
        assert_int_equal(total, right);
    }
    grid_free(&cells);
}

/* From `row` down, moving `shift` columns with each row. */
static grid ridge(shape size, size_t row, size_t col, int shift, int32_t value) {
    grid cells = grid_new(size, type_for((value_range){0, value}));
    for (; row < size.rows; row++, col += (size_t)shift)
        set_cell(&cells, row * size.cols + col, value);
    return cells;
}

TEST(steep_paths_cross_strips) {
    expect_total(GRIDPATH_SEAM, ridge((shape){129, 2400}, 0, 2048, -1, 100), 12900);
    expect_total(GRIDPATH_SEAM, ridge((shape){129, 2400}, 0, 1792, 1, 100), 12900);
}

TEST(a_later_strip_has_its_own_range) {
    expect_total(GRIDPATH_SEAM, ridge((shape){400, 4200}, 0, 3000, 0, 255), 102000);
}

TEST(leads_reach_the_limits_of_lanes) {
    grid cells = ridge((shape){385, 600}, 128, 590, 0, 255);
    set_cell(&cells, 127 * 600 + 590, 1);
    expect_total(GRIDPATH_SEAM, cells, 65536);
    expect_total(GRIDPATH_SEAM, ridge((shape){385, 600}, 0, 590, 0, (1 << 23) - 1), 3229613695);
}

TEST(a_boundary_rises_and_falls) {
    grid cells = grid_new((shape){40, 200}, GRIDPATH_I32);
    for (size_t i = 0; i < 6; i++)
        set_cell(&cells, 10 + i, i < 3 ? INT32_MAX : -INT32_MAX);
    expect_total(GRIDPATH_LATTICE, cells, 6442450941);
}

TEST(a_lead_is_exact) {
    static const int64_t limits[] = {128, 256, 32768, 65536, 2147483648, 4294967296};
    for (unsigned i = 0; i < LEAD_COUNT; i++) {
        int64_t lead = limits[i / 3] - 1 + i % 3;
        grid_spec spec = {{60, 50},
                          PATTERN_LEAD,
                          {0, (int32_t)(lead / 40)},
                          figure_seed(0, i),
                          .dressing = DRESSING_OPEN};
        expect_total(GRIDPATH_SEAM, generate(&spec, GRIDPATH_I32), lead);
    }
}

TEST(a_path_can_take_all_of_a_zigzag) {
    for (unsigned flags = 0; flags < FIGURE_SUNKEN; flags++) {
        bool across = flags & FIGURE_ACROSS;
        grid_spec spec = {across ? (shape){30, 500} : (shape){500, 30},
                          PATTERN_ZIGZAG,
                          {0, 1},
                          figure_seed(flags, 7),
                          .dressing = DRESSING_OPEN};
        expect_total(across ? GRIDPATH_GOLDMINE : GRIDPATH_SEAM, generate(&spec, GRIDPATH_U8), 500);
    }
}

TEST(a_recipe_draws_a_figure) {
    recipe input = {.count = 3,
                    .steps = {{STEP_GRID, .words = {3, 4}},
                              {STEP_FIGURE, .words = {PATTERN_ZIGZAG, 1, 5, FIGURE_OTHER_WAY, 3}},
                              {STEP_FIGURE, .words = {UINT32_MAX}}}};
    trial calls = {0};
    const problem_spec maze = named_problem(GRIDPATH_MAZE);
    const task_domain domain = widest_domain(&maze, GRIDPATH_MAX, GRIDPATH_U8);
    expand_recipe(&input, &domain, &calls);
    static const uint8_t right[] = {1, 1, 1, 5, 1, 1, 5, 1, 1, 5, 1, 1};
    assert_memory_equal(calls.items[0].cells.cells, right, sizeof right);
    trial_free(&calls);
}

TEST(grids_keep_to_any_values) {
    static const value_range ranges[] = {
        {7, 7}, {5, 6}, {-9, -3}, {INT32_MIN, INT32_MIN + 1}, {INT32_MIN, INT32_MAX}};
    for (size_t i = 0; i < 10 * COUNT_OF(ranges); i++) {
        const problem_spec problem = named_problem((gridpath_problem)(i / 2 % 5));
        task_domain domain = widest_domain(&problem, (gridpath_goal)(i % 2), GRIDPATH_I32);
        domain.values = ranges[i / 10];
        limit_sides(&domain, 1 + i % 23);
        spec_list specs = tiling_grids(&domain, i, true);
        for (grid_spec *spec = specs.items; spec < specs.items + specs.count; spec++) {
            spec->size = domain_fit(&domain, spec->size);
            grid cells = generate(spec, domain.type);
            assert_true(domain_has(&domain, &cells));
            grid_free(&cells);
        }
        free(specs.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(steep_paths_cross_strips),
                                       cmocka_unit_test(a_later_strip_has_its_own_range),
                                       cmocka_unit_test(leads_reach_the_limits_of_lanes),
                                       cmocka_unit_test(a_boundary_rises_and_falls),
                                       cmocka_unit_test(a_lead_is_exact),
                                       cmocka_unit_test(a_path_can_take_all_of_a_zigzag),
                                       cmocka_unit_test(a_recipe_draws_a_figure),
                                       cmocka_unit_test(grids_keep_to_any_values)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
