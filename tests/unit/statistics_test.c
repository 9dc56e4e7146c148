#include "bench/statistics.h"
#include "support/random.h"

#include "testing.h"

#include <math.h>

TEST(quantiles_interpolate) {
    double values[] = {4, 1, 3, 2};
    assert_true(quantile(values, 4, 0.5) == 2.5);
    assert_true(quantile(values, 4, 0.25) == 1.75);
    assert_true(quantile(values, 4, 1) == 4);
}

static interval of_one_to(size_t count, double alpha) {
    double values[100];
    for (size_t i = 0; i < count; i++)
        values[i] = (double)(count - i);
    return median_interval(values, count, alpha);
}

/* The ranks are those of the sign test's tables. */
TEST(intervals_take_the_known_ranks) {
    assert_true(of_one_to(20, 0.05).low == 6 && of_one_to(20, 0.05).high == 15);
    assert_true(of_one_to(20, 0.01).low == 4 && of_one_to(20, 0.01).high == 17);
    assert_true(of_one_to(100, 0.05).low == 40 && of_one_to(100, 0.05).high == 61);
    assert_true(of_one_to(6, 0.05).low == 1 && of_one_to(6, 0.05).high == 6);
    assert_true(of_one_to(5, 0.05).low == 0 && isinf(of_one_to(5, 0.05).high));
}

TEST(intervals_cover_the_median_of_a_long_tail) {
    rng random = {1};
    size_t misses = 0;
    for (int round = 0; round < 2000; round++) {
        double values[32];
        for (size_t i = 0; i < 32; i++)
            values[i] = 1e6 / (double)(1 + random_below(&random, 1000000)); /* its median is 2 */
        interval found = median_interval(values, 32, 0.05);
        misses += found.low > 2 || found.high < 2;
    }
    assert_in_range(misses, 10, 100);
}

TEST(slower_needs_both_size_and_significance) {
    assert_int_equal(classify((interval){1.01, 1.06, 1.10}, 0.05), CHANGE_SLOWER);
    assert_int_equal(classify((interval){0.99, 1.30, 1.60}, 0.05), CHANGE_UNSURE);
    assert_int_equal(classify((interval){1.02, 1.03, 1.04}, 0.05), CHANGE_SAME);
    assert_int_equal(classify((interval){1.02, 1.04, 1.08}, 0.05), CHANGE_UNSURE);
    assert_int_equal(classify((interval){0.80, 0.85, 0.90}, 0.05), CHANGE_FASTER);
    assert_int_equal(classify((interval){0, 9, INFINITY}, 0.05), CHANGE_UNSURE);
    assert_false(is_settled((interval){1.01, 1.06, 1.10}, 0.05));
    assert_true(is_settled((interval){1.06, 1.08, 1.10}, 0.05));
}

TEST(unpaired_ratios_take_the_widest_ends) {
    interval ratio = ratio_of((interval){2, 4, 8}, (interval){1, 2, 4});
    assert_true(ratio.low == 0.5 && ratio.middle == 2 && ratio.high == 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(quantiles_interpolate),
                                       cmocka_unit_test(intervals_take_the_known_ranks),
                                       cmocka_unit_test(intervals_cover_the_median_of_a_long_tail),
                                       cmocka_unit_test(slower_needs_both_size_and_significance),
                                       cmocka_unit_test(unpaired_ratios_take_the_widest_ends)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
