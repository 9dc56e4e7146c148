#include "formats/number.h"
#include "formats/reader.h"
#include "judging/trial.h"
#include "problems/problem_checks.h"
#include "replay.h"
#include "support/text.h"

#include "testing.h"

#include <string.h>

TEST(the_corpus_replays) {
    assert_true(replay_corpus("fuzz/corpus/reader") >= 20);
}

/* Any layout that a problem file can state. */
static problem_spec any_layout(rng *random) {
    for (;;) {
        problem_spec self = named_problem(GRIDPATH_CUSTOM);
        self.shape = (shape_kind)random_below(random, 3);
        self.header = (header_kind)random_below(random, 4);
        self.cases = (cases_kind)random_below(random, 3);
        self.cells = (cells_kind)random_below(random, 3);
        self.rows = random_below(random, 2) ? (count_range){1, 90} : (count_range){2, 2};
        self.cols = self.shape                ? self.rows
                    : random_below(random, 2) ? (count_range){1, 300}
                                              : (count_range){3, 3};
        strcpy(self.symbols, random_below(random, 2) ? "0123" : ".#[,");
        self.values = self.cells == CELLS_PACKED
                          ? (value_range){0, 3}
                          : whole_range((gridpath_cell_type)random_below(random, 2));
        if (!problem_error(&self))
            return self;
    }
}

TEST(what_is_written_is_read_back) {
    rng random = {1};
    for (size_t round = 0; round < 2000; round++) {
        problem_spec problem =
            round % 5 ? any_layout(&random) : named_problem((gridpath_problem)(round / 5 % 5));
        domain tasks = judge_domain(&problem);
        tasks.type = GRIDPATH_I32;
        trial cases = {0};
        for (size_t count = problem.cases == CASES_ONE ? 1 : 1 + round % 3; count > 0; count--) {
            shape size = {random_magnitude(&random, 300), random_magnitude(&random, 300)};
            grid_spec spec = random_spec(&random, domain_clamp(&tasks, size), tasks.values);
            APPEND(&cases, (call){.cells = domain_grid(&tasks, &spec)});
        }
        FILE *file = tmpfile();
        write_trial(file, &problem, &cases);
        rewind(file);
        reader *from = reader_new(file, &problem, (read_options){0});
        for (size_t i = 0; i < cases.count; i++) {
            const grid *written = &cases.items[i].cells;
            assert_true(read_case(from));
            assert_int_equal(from->current.type, type_for(counted_values(&tasks, written)));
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
