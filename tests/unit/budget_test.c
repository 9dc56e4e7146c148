#include "harness/verdicts/budget.h"

#include "testing.h"

#include <math.h>
#include <stdlib.h>

TEST(a_kernel_gets_only_grids_that_it_is_sure_to_finish) {
    budget effort = {.seconds = 15, .time_limit = 2, .is_cautious = true};
    record_call(&effort, (shape){100, 100}, 0.01);
    assert_true(can_afford(&effort, (shape){500, 500}));
    assert_false(can_afford(&effort, (shape){1000, 1000}));
    assert_false(can_afford(&effort, (shape){1, 10000}));
    record_call(&effort, (shape){100, 100}, 15);
    assert_false(can_afford(&effort, (shape){500, 500}));
    assert_true(can_afford(&effort, (shape){10, 10}));
    free(effort.calls.items);
}

TEST(a_reference_gets_any_grid_not_known_to_be_too_slow) {
    budget effort = {.seconds = 15, .time_limit = 2};
    record_call(&effort, (shape){1, 1}, 0.3); /* such as an interpreter's start */
    record_call(&effort, (shape){5, 5}, 0.3);
    assert_true(can_afford(&effort, (shape){1000, 1000}));
    record_call(&effort, (shape){9, 9}, INFINITY);
    assert_false(can_afford(&effort, (shape){9, 10}));
    assert_true(can_afford(&effort, (shape){8, 1000}));
    record_call(&effort, (shape){8, 1000}, INFINITY);
    record_call(&effort, (shape){1000, 8}, INFINITY);
    assert_false(can_afford(&effort, (shape){7, 1000}));
    renew_budget(&effort);
    assert_true(can_afford(&effort, (shape){9, 10}));
    free(effort.calls.items);
}

TEST(compiling_is_charged_only_if_it_goes_on) {
    budget effort = {.seconds = 15, .time_limit = 2, .is_cautious = true};
    for (size_t cols = 1; cols <= 4; cols++)
        record_compiling(&effort, (shape){1, cols}, 10);
    assert_true(effort.spent == 0 && !compiles_each_shape(&effort));
    record_compiling(&effort, (shape){4, 4}, 3);
    assert_true(can_afford(&effort, (shape){4, 4}));
    assert_false(can_afford(&effort, (shape){4, 5}));
    assert_true(can_afford(&effort, (shape){40, 50}));
    record_compiling(&effort, (shape){40, 50}, 12);
    assert_false(can_afford(&effort, (shape){400, 500}));
    free(effort.compiled.shapes.items);
}

TEST(one_slow_moment_is_forgotten) {
    budget effort = {.seconds = 15, .time_limit = 2};
    record_call(&effort, (shape){1, 1}, 1e-5);
    record_call(&effort, (shape){2, 2}, 0.9);
    assert_false(can_afford(&effort, (shape){50, 50}));
    assert_true(can_afford(&effort, (shape){2, 3}));
    record_call(&effort, (shape){2, 3}, 1e-5);
    assert_true(can_afford(&effort, (shape){50, 50}));
    free(effort.calls.items);
}

TEST(a_hiccup_in_starting_an_interpreter_rules_out_no_grid) {
    budget effort = {.seconds = 37.5, .time_limit = 5};
    record_call(&effort, (shape){1, 1}, 0.02);
    record_call(&effort, (shape){1, 40}, 0.2);
    assert_true(can_afford(&effort, (shape){1, 2000}));
    record_call(&effort, (shape){1, 41}, 0.4);
    assert_false(can_afford(&effort, (shape){1, 2000}));
    renew_budget(&effort);
    record_call(&effort, (shape){1, 39}, 0.03);
    record_call(&effort, (shape){1, 40}, 0.03);
    assert_true(can_afford(&effort, (shape){1, 2000}));
    free(effort.calls.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kernel_gets_only_grids_that_it_is_sure_to_finish),
        cmocka_unit_test(a_reference_gets_any_grid_not_known_to_be_too_slow),
        cmocka_unit_test(compiling_is_charged_only_if_it_goes_on),
        cmocka_unit_test(a_hiccup_in_starting_an_interpreter_rules_out_no_grid),
        cmocka_unit_test(one_slow_moment_is_forgotten)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
