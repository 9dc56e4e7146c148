/* As much of cmocka as the tests of pairs use, for a cross-compiler that has no copy of it. The
 * first failure ends the program. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define fail_msg(...) (printf(__VA_ARGS__), exit(1))
#define assert_true(fact) ((fact) ? (void)0 : fail_msg("%s:%d: failed\n", __FILE__, __LINE__))
#define assert_null(pointer) assert_true(!(pointer))
#define assert_non_null(pointer) assert_true(pointer)
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_in_range(a, low, high)                                                              \
    assert_true((uintmax_t)(a) - (low) <= (uintmax_t)(high) - (low))
#define assert_memory_equal(a, b, bytes) assert_true(memcmp(a, b, bytes) == 0)
#define skip() return

struct CMUnitTest {
    void (*run)(void **state);
};
#define cmocka_unit_test(function)                                                                 \
    { function }
#define cmocka_run_group_tests(tests, before, after) run_all(tests, sizeof(tests) / sizeof *(tests))

static inline int run_all(const struct CMUnitTest *tests, size_t count) {
    for (size_t i = 0; i < count; i++)
        tests[i].run(NULL);
    printf("%zu tests passed\n", count);
    return 0;
}
