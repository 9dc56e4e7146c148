#include "formats/number.h"
#include "formats/reader.h"
#include "judging/trial.h"
#include "replay.h"
#include "support/text.h"

#include "testing.h"

#include <string.h>

TEST(the_corpus_replays) {
    assert_true(replay_corpus("fuzz/corpus/reader") >= 20);
}

TEST(what_is_written_is_read_back) {
    rng random = {1};
    for (size_t round = 0; round < 400; round++) {
        domain tasks = judge_domain((gridpath_problem)(round % PROBLEM_COUNT));
        trial cases = {0};
        for (size_t count = file_has_cases(tasks.problem) ? 3 : 1; count > 0; count--) {
            shape size = {random_magnitude(&random, 300), random_magnitude(&random, 300)};
            grid_spec spec =
                random_spec(&random, size, whole_range((gridpath_cell_type)(round % 3 == 0)));
            APPEND(&cases, (call){.cells = generate(&spec, GRIDPATH_I32)});
        }
        FILE *file = tmpfile();
        write_trial(file, tasks.problem, &cases);
        rewind(file);
        reader *from = reader_new(file, tasks.problem, FORMAT_DETECT);
        for (size_t i = 0; i < cases.count; i++) {
            const grid *written = &cases.items[i].cells;
            assert_true(read_case(from));
            assert_int_equal(from->current.type, type_for(grid_values(written)));
            assert_int_equal(from->current.rows, written->rows);
            assert_int_equal(from->current.cols, written->cols);
            grid wide = grid_copy(&from->current, GRIDPATH_I32);
            assert_memory_equal(wide.cells, written->cells, cell_count(written) * sizeof(int32_t));
            grid_free(&wide);
        }
        assert_false(read_case(from));
        assert_string_equal(from->text.error, "");
        reader_free(from);
        fclose(file);
        trial_free(&cases);
    }
}

TEST(numbers_in_every_spelling) {
    static const struct {
        const char *text;
        number_kind kind;
        int32_t value;
    } cases[] = {
        {"07", WHOLE_NUMBER, 7},
        {"+7.0", WHOLE_NUMBER, 7},
        {"7e+00", WHOLE_NUMBER, 7},
        {"0.7E1", WHOLE_NUMBER, 7},
        {"700e-2", WHOLE_NUMBER, 7},
        {"-2147483648", WHOLE_NUMBER, INT32_MIN},
        {"2147483648", OUT_OF_RANGE, 0},
        {"1e99", OUT_OF_RANGE, 0},
        {"7.00000000000000000001", NOT_WHOLE, 0},
        {"nan", NOT_WHOLE, 0},
        {"0x10", NOT_A_NUMBER, 0},
        {"7e", NOT_A_NUMBER, 0},
        {"-", NOT_A_NUMBER, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int32_t value = 0;
        assert_int_equal(parse_number(cases[i].text, strlen(cases[i].text), &value), cases[i].kind);
        assert_int_equal(value, cases[i].value);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_corpus_replays),
                                       cmocka_unit_test(what_is_written_is_read_back),
                                       cmocka_unit_test(numbers_in_every_spelling)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
