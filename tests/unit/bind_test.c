#include "harness/binding/question.h"

#include "testing.h"

static oracle users_own = {.name = "slow.c"};

static kernel_entry entry_for(gridpath_problem problem, gridpath_goal goal) {
    return (kernel_entry){.problem = problem,
                          .goal = goal,
                          .type = GRIDPATH_I32,
                          .values = whole_range(GRIDPATH_I32),
                          .gives_total = true};
}

static question plain_question(void) {
    return (question){.oracle = our_oracle()};
}

static question named_question(gridpath_problem id) {
    return (question){.has_problem = true, .problem = named_problem(id), .oracle = our_oracle()};
}

/* A problem file with the lattice's moves, for the least total of -5..5, on up to 30x3 cells. */
static question file_question(void) {
    question asked = named_question(GRIDPATH_LATTICE);
    asked.problem.is_from_file = true;
    asked.goal = asked.problem.goal = GRIDPATH_MIN;
    asked.problem.values = (value_range){-5, 5};
    asked.problem.rows = (count_range){2, 30};
    asked.problem.cols = (count_range){3, 3};
    return asked;
}

static binding bound(kernel_entry entry, question asked) {
    return bind_entry(&entry, &asked);
}

TEST(a_named_entry_answers_only_its_own_problem_and_goal) {
    kernel_entry entry = entry_for(GRIDPATH_SEAM, GRIDPATH_MAX);
    assert_int_equal(bound(entry, plain_question()).refusal, BOUND);
    assert_int_equal(bound(entry, named_question(GRIDPATH_SEAM)).refusal, BOUND);
    assert_int_equal(bound(entry, named_question(GRIDPATH_MAZE)).refusal, OTHER_PROBLEM);
    assert_int_equal(bound(entry, file_question()).refusal, OTHER_PROBLEM);
    question least = plain_question();
    least.goal = GRIDPATH_MIN;
    assert_int_equal(bound(entry, least).refusal, OTHER_GOAL);
    assert_int_equal(bound(entry_for(GRIDPATH_LATTICE, GRIDPATH_MAX), file_question()).refusal,
                     OTHER_GOAL);
    assert_int_equal(bound(entry_for(GRIDPATH_LATTICE, GRIDPATH_MIN), file_question()).refusal,
                     BOUND);
}

TEST(a_custom_entry_needs_rules_or_a_reference) {
    kernel_entry entry = entry_for(GRIDPATH_CUSTOM, GRIDPATH_MAX);
    question asked = plain_question();
    assert_int_equal(bound(entry, asked).refusal, NEEDS_RULES);
    asked.oracle = &users_own;
    assert_int_equal(bound(entry, asked).refusal, BOUND);
    entry.is_library = true;
    assert_int_equal(bound(entry, asked).refusal, NEEDS_RULES);
    asked.rules_come_later = true;
    assert_int_equal(bound(entry, asked).refusal, BOUND);
}

TEST(a_custom_entry_takes_the_limits_that_it_does_not_state) {
    kernel_entry entry = entry_for(GRIDPATH_CUSTOM, GRIDPATH_MAX);
    task_domain domain = bound(entry, file_question()).domain;
    assert_int_equal(domain.goal, GRIDPATH_MIN);
    assert_int_equal(domain.values.low, -5);
    assert_int_equal(domain.rows.most, 30);

    entry.max_side = 100;
    entry.states_values = true;
    entry.values = (value_range){1, 2};
    domain = bound(entry, file_question()).domain;
    assert_int_equal(domain.values.low, 1);
    assert_int_equal(domain.rows.most, 100);
    assert_int_equal(domain.cols.most, 3);
}

TEST(cells_that_cannot_hold_the_values_are_pointed_out) {
    kernel_entry entry = entry_for(GRIDPATH_CUSTOM, GRIDPATH_MAX);
    assert_false(bound(entry, file_question()).loses_values);
    entry.type = GRIDPATH_U8;
    assert_true(bound(entry, file_question()).loses_values);
    assert_int_equal(bound(entry, file_question()).domain.values.low, 0);
}

TEST(an_entry_with_its_own_rules_answers_only_those) {
    kernel_entry entry = entry_for(GRIDPATH_CUSTOM, GRIDPATH_MIN);
    entry.rules = *gridpath_problem_rules(GRIDPATH_LATTICE);
    assert_int_equal(bound(entry, plain_question()).domain.problem.id, GRIDPATH_LATTICE);
    assert_int_equal(bound(entry, file_question()).refusal, BOUND);
    assert_int_equal(bound(entry, named_question(GRIDPATH_MAZE)).refusal, OTHER_PROBLEM);
}

TEST(the_library_is_exact_and_has_spare_entries) {
    kernel_entry entry = entry_for(GRIDPATH_SEAM, GRIDPATH_MAX);
    question any = plain_question(), seam = named_question(GRIDPATH_SEAM);
    assert_false(bound(entry, any).domain.is_bit_exact);
    assert_false(is_spare(&entry, &any, GRIDPATH_U8));
    entry.is_library = true;
    assert_true(bound(entry, any).domain.is_bit_exact);
    assert_false(is_spare(&entry, &seam, GRIDPATH_I32));
    assert_true(is_spare(&entry, &seam, GRIDPATH_U8));
    assert_true(is_spare(&entry, &any, GRIDPATH_I32));
}

TEST(a_reference_offers_the_entry_that_fits_best) {
    task_domain tested = bound(entry_for(GRIDPATH_SEAM, GRIDPATH_MIN), plain_question()).domain;
    kernel_entry entries[] = {
        entry_for(GRIDPATH_MAZE, GRIDPATH_MIN), entry_for(GRIDPATH_SEAM, GRIDPATH_MAX),
        entry_for(GRIDPATH_CUSTOM, GRIDPATH_MIN), entry_for(GRIDPATH_SEAM, GRIDPATH_MIN),
        entry_for(GRIDPATH_SEAM, GRIDPATH_MIN)};
    const refusal refusals[] = {BOUND, OTHER_PROBLEM, BOUND, BOUND, SEVERAL_FIT};
    for (size_t count = 1; count <= COUNT_OF(entries); count++) {
        size_t chosen = 0;
        binding result = bind_reference(entries, count, &tested, &chosen);
        assert_int_equal(result.refusal, refusals[count - 1]);
        if (result.refusal == BOUND) {
            assert_int_equal(chosen, count - 1);
            assert_int_equal(result.domain.problem.id, GRIDPATH_SEAM);
        }
    }
    entries[0].gives_total = false;
    assert_int_equal(bind_reference(entries, 1, &tested, &(size_t){0}).refusal, GIVES_NO_TOTAL);
}

TEST(a_reference_takes_the_goal_and_the_values_of_the_question) {
    task_domain tested = bound(entry_for(GRIDPATH_CUSTOM, GRIDPATH_MAX), file_question()).domain;
    kernel_entry entry = entry_for(GRIDPATH_CUSTOM, GRIDPATH_MAX);
    entry.values = JUDGE_VALUES; /* the default of a Python function on lists */
    entry.max_side = 7;
    task_domain domain = bind_reference(&entry, 1, &tested, &(size_t){0}).domain;
    assert_int_equal(domain.goal, GRIDPATH_MIN);
    assert_int_equal(domain.values.low, -5);
    assert_int_equal(domain.rows.most, 7);
    entry.states_values = true;
    assert_int_equal(bind_reference(&entry, 1, &tested, &(size_t){0}).domain.values.low, 0);
}

TEST(a_band_is_taken_or_known) {
    kernel_entry named = entry_for(GRIDPATH_LATTICE, GRIDPATH_MIN),
                 custom = entry_for(GRIDPATH_CUSTOM, GRIDPATH_MIN), own = custom, taker = named;
    own.rules = *gridpath_problem_rules(GRIDPATH_LATTICE);
    set_band(&own.rules, band_of_radius(2));
    taker.takes = GRIDPATH_TAKES_BAND;
    question asked = file_question();
    task_domain domain = bound(taker, asked).domain;
    assert_true(varies_band(&domain));
    assert_int_equal(bound(own, asked).refusal, OTHER_PROBLEM);

    set_band(&asked.problem.rules, band_of_radius(2));
    assert_int_equal(bound(named, asked).refusal, TAKES_NO_BAND);
    assert_int_equal(bound(custom, asked).refusal, BOUND);
    assert_int_equal(bound(own, asked).refusal, BOUND);

    asked.band = band_of_radius(3);
    assert_int_equal(bound(custom, asked).refusal, TAKES_NO_BAND);
    assert_int_equal(bound(own, asked).refusal, TAKES_NO_BAND);
    domain = bound(taker, asked).domain;
    assert_true(domain_has_band(&domain, asked.band));
    assert_false(domain_has_band(&domain, NO_BAND));
    assert_int_equal(bind_reference(&custom, 1, &domain, &(size_t){0}).refusal, TAKES_NO_BAND);
    assert_int_equal(bind_reference(&taker, 1, &domain, &(size_t){0}).refusal, BOUND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_named_entry_answers_only_its_own_problem_and_goal),
        cmocka_unit_test(a_custom_entry_needs_rules_or_a_reference),
        cmocka_unit_test(a_band_is_taken_or_known),
        cmocka_unit_test(a_custom_entry_takes_the_limits_that_it_does_not_state),
        cmocka_unit_test(cells_that_cannot_hold_the_values_are_pointed_out),
        cmocka_unit_test(an_entry_with_its_own_rules_answers_only_those),
        cmocka_unit_test(the_library_is_exact_and_has_spare_entries),
        cmocka_unit_test(a_reference_offers_the_entry_that_fits_best),
        cmocka_unit_test(a_reference_takes_the_goal_and_the_values_of_the_question)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
