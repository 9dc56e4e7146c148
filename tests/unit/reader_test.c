#include "inputs/domains/problem.h"
#include "inputs/domains/trial.h"
#include "inputs/formats/number.h"
#include "inputs/formats/reader.h"
#include "inputs/formats/writer.h"
#include "replay.h"
#include "support/text.h"

#include "testing.h"

#include <stdlib.h>
#include <string.h>

TEST(the_corpus_replays) {
    assert_true(replay_corpus("fuzz/corpus/reader") >= 20);
}

/* Any layout that a problem file can state. */
static problem_spec any_layout(rng *random) {
    for (;;) {
        problem_spec self = named_problem(GRIDPATH_CUSTOM);
        self.geometry = (shape_kind)random_below(random, 3);
        self.header = (header_kind)random_below(random, 4);
        self.cases = (cases_kind)random_below(random, 3);
        self.cells = (cells_kind)random_below(random, 3);
        self.rows = random_below(random, 2) ? (count_range){1, 90} : (count_range){2, 2};
        self.cols = self.geometry             ? self.rows
                    : random_below(random, 2) ? (count_range){1, 300}
                                              : (count_range){3, 3};
        snprintf(self.symbols, sizeof self.symbols, "%s",
                 random_below(random, 2) ? "0123" : ".#[,");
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
        task_domain domain = judge_domain(&problem);
        domain.type = GRIDPATH_I32;
        trial cases = {0};
        for (size_t count = problem.cases == CASES_ONE ? 1 : 1 + round % 3; count > 0; count--) {
            shape size = {random_magnitude(&random, 300), random_magnitude(&random, 300)};
            grid_spec spec = random_spec(&random, domain_clamp(&domain, size), domain.values);
            APPEND(&cases, (call){.cells = domain_grid(&domain, &spec)});
        }
        FILE *file = tmpfile();
        if (!file)
            abort();
        write_trial(file, &problem, &cases);
        assert_int_equal(fseek(file, 0, SEEK_SET), 0);
        reader *from = reader_new(file, &problem, (read_options){0});
        for (size_t i = 0; i < cases.count; i++) {
            const grid *written = &cases.items[i].cells;
            bool has_case = read_case(from);
            assert_string_equal(from->text.error, "");
            assert_true(has_case);
            assert_int_equal(from->current.type, type_for(counted_values(&domain, written)));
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
        {"10e-2", NOT_WHOLE, 0},
        {"1e-999", NOT_WHOLE, 0},
        {"0e999", WHOLE_NUMBER, 0},
        {"1e999", OVERFLOWS, 0},
        {"nan(1)", NOT_A_NUMBER, 0},
        {"1,5", NOT_A_NUMBER, 0},
        {"nan", NOT_WHOLE, 0},
        {"0x10", NOT_A_NUMBER, 0},
        {"7e", NOT_A_NUMBER, 0},
        {"-", NOT_A_NUMBER, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double value = 0;
        const char *text = cases[i].text;
        assert_int_equal(parse_number(text, strlen(text), '.', GRIDPATH_I32, &value),
                         cases[i].kind);
        assert_true(cases[i].kind != WHOLE_NUMBER || value == cases[i].value);
    }
}

/* Each case as "TYPE ROWSxCOLS CELLS...;", and then any error. */
static const char *outcome(const void *bytes, size_t size, read_options options) {
    const problem_spec maze = named_problem(GRIDPATH_MAZE);
    FILE *file = fmemopen((void *)bytes, size, "r");
    reader *from = reader_new(file, &maze, options);
    const char *text = "";
    while (read_case(from)) {
        const grid *cells = &from->current;
        text = format("%s%s %zux%zu", text, type_names[cells->type], cells->rows, cells->cols);
        for (size_t i = 0; i < smaller(cell_count(cells), 12); i++)
            text = format("%s %.10g", text, cell_at(cells, i));
        text = format("%s;", text);
    }
    assert_false(from->is_npy && from->is_judge_file);
    text = format("%s%s", text, reader_error(from));
    reader_free(from);
    fclose(file);
    return text;
}

static void assert_shows(const char *found, const char *wanted) {
    if (!strstr(found, wanted))
        assert_string_equal(found, wanted); /* fails, and prints both */
}

typedef struct {
    const char *text, *wanted;
    read_options options;
} text_case;

static void assert_texts(const text_case *cases, size_t count) {
    for (const text_case *each = cases; each < cases + count; each++)
        assert_shows(outcome(each->text, strlen(each->text), each->options), each->wanted);
}

#define AS(name) .has_type = true, .type = GRIDPATH_##name

TEST(text_takes_the_type_that_it_needs_or_is_given) {
    static const text_case cases[] = {
        {"1 300 2.5 -Inf Infinity nan", "f64 1x6 1 300 2.5 -inf inf nan;", {0}},
        {"1.5 2\n3 4", "f64 2x2 1.5 2 3 4;", {0}},
        {"1 2\n3000000000 0.5", "f64 1x2 3000000000 0.5;", {0}},
        {"1 2\n1 3000000000", "line 2: cell 2, 3000000000, is past the limit", {0}},
        {"1 2\n1 3000000000", "f64 1x2 1 3000000000;", {AS(F64)}},
        {"1 2\n0.5 -1e999", "line 2: cell 2, \"-1e999\", is too large for f64", {0}},
        {"1 1\n1e39", "too large for f32", {AS(F32)}},
        /* By way of a double, this would tie and round down to 1. */
        {"1 1\n1.00000005960464477539062500001", "f32 1x1 1.000000119;", {AS(F32)}},
        {"1 2\n7 -0", "f32 1x2 7 -0;", {AS(F32)}},
        {"1 2\n7 8", "i32 1x2 7 8;", {AS(I32)}},
        {"1 300\n7", "300 cells promised", {AS(U8)}},
        {"7 256 1 1", "line 1: cell 2, 256, does not fit u8", {AS(U8)}},
        {"1 2\n7 8.5", "line 2: cell 2, 8.5, is not a whole number", {AS(I32)}},
        {"1.5 1\n7", "must be a whole number", {.format = FORMAT_JUDGE}},
        {"1,5;2\n3;\xe2\x88\x92"
         "0,25",
         "f64 2x2 1.5 2 3 -0.25;",
         {0}},
        {"1,5;2;1.234", "another decimal mark", {0}},
        {"1,2,3;\n4,5,6;", "u8 2x3 1 2 3 4 5 6;", {0}},
        {"[1,2;3,4;]", "u8 2x2 1 2 3 4;", {0}},
        {"[[1;2];[3;4]]", "u8 2x2 1 2 3 4;", {0}},
        {"[1,2,3,4]", "expected rows", {0}},
    };
    assert_texts(cases, COUNT_OF(cases));
}

TEST(titles_headers_and_rows_are_told_apart) {
    static const char plain[] = "u8 2x3 5 6 7 8 9 4;";
    static const text_case cases[] = {
        {"Two words\n5 6 7\n8 9 4", plain, {0}},
        {"Title, too\n5,6,7\n8,9,4", plain, {0}},
        {"range = [0, 9];\n5 6 7\n8 9 4", plain, {0}},
        {"Case 1\n2 3\n5 6 7\n8 9 4", plain, {0}},
        {"Case 1\n2 1\n5\n6", "u8 2x1 5 6;", {0}},
        {"Run 1\n5,6.5\n8,9.5", "f64 2x2 5 6.5 8 9.5;", {0}},
        {"Input:\n1 2\n2 3", "u8 1x2 2 3;", {0}},
        {"a b c\n1 5 6 7\n2 8 9 4", plain, {0}},
        {"a,b,c\n1990,5,6,7\n1995,8,9,4", plain, {0}},
        {"      a  b  c\n1990  5  6  7\n1995  8  9  4", plain, {0}},
        {"   0  1  2\n0  5  6  7\n1  8  9  4", plain, {0}},
        {"\t0\t1\t2\n0\t5\t6\t7\n1\t8\t9\t4", plain, {0}},
        {"Title\n\n,1990,1995,2000\nNew York,5,6,7\n\"Rome, Italy\",8,9,4", plain, {0}},
        {"id,0,1,2\n0,5,6,7\n1,8,9,4", plain, {.labels = SAID_YES}},
        {"town,a,b,c\nx,5,6,7\ny,8,9,4", plain, {.labels = SAID_YES}},
        {"town,a,b,c\nx,5,6,7\ny,8,9,4", "line 2: cell 1, \"x\", is not a number", {0}},
        {",6,7\n8,9,4", "line 1: cell 1 is empty", {0}},
        {",6,7\n1,9,4\n2,9,4", "line 1: cell 1 is empty", {0}},
        {"\ta\tb\n\t1\t2\n1\t9\t4\n2\t9\t4", "line 3: data after the grid", {0}},
        {",a,b,c,d\n0,5,6,7,\n1,8,9,4,", plain, {0}},
        {"id,a,b,c\n0,5,6,\n1,8,9,", "a time or row labels", {0}},
        {"a,b,\n5,6,7\n8,9,4", plain, {0}},
        {"NA,NA,NA\n8,9,4", "line 1: cell 1, \"NA\"", {0}},
        {"Two words\nS 6 7\n8 9 4", "line 2: cell 1, \"S\"", {0}},
        {",a,b\n0,5,6\n1,,\n2,8,9", "line 3: the row has a label, and no cells", {0}},
    };
    assert_texts(cases, COUNT_OF(cases));
}

TEST(a_second_reading_is_an_error_that_names_its_option) {
    static const char plain[] = "u8 2x3 5 6 7 8 9 4;";
    static const text_case cases[] = {
        {"0,1,2\n5,6,7\n8,9,4", "--header yes or --header no", {0}},
        {"0,1,2\n5,6,7\n8,9,4", "--header yes or --header no", {.format = FORMAT_MATRIX}},
        {"0,1,2\n5,6,7\n8,9,4", plain, {.header = SAID_YES}},
        {"Title\n\n0,1,2\n5,6,7\n8,9,4", plain, {.header = SAID_YES}},
        {"a,b,c\n5,6,7\n8,9,4", plain, {.header = SAID_YES}},
        {"0,1,2\n5,6,7", "u8 2x3 0 1 2 5 6 7;", {.header = SAID_NO}},
        {"0.0,1.0,2.0\n5,6,7", "u8 2x3 0 1 2 5 6 7;", {0}},
        {"a,b,c\n5,6,7", "line 1: cell 1, \"a\"", {.header = SAID_NO}},
        {"x,5,6,7\ny,8,9,4", "--header yes or --header no", {.labels = SAID_YES}},
        {"x,5,6,7\ny,8,9,4", plain, {.labels = SAID_YES, .header = SAID_NO}},
        {"id,7,8,9\nx,5,6,7\ny,8,9,4", plain, {.labels = SAID_YES, .header = SAID_YES}},
        {"1,5,5\n2,0,0\n3,0,7", "--row-labels no", {0}},
        {"1,5,5\n2,0,0\n3,0,7", "u8 3x3", {.labels = SAID_NO}},
        {"Time (s),a,b\n0.1,5,6\n0.7,8,9", "\"Time (s)\", looks like a time", {0}},
        {"a,b,\n5,6,1\n8,9,2", "column 3, \"\", looks like a time or an index", {0}},
        {"t1,t2,t3\n5,6,7\n8,9,4", plain, {0}},
        {"1.234;5;6\n7;8;9", "1.234 may be 1.234 or 1234", {0}},
        {"1.234;5;6\n7;8;9", "f64 2x3 1.234 5", {.decimal_mark = '.'}},
        {"1,234;5;6\n7;8;0,5", "f64 2x3 1.234 5", {0}},
        {"1.000 20 3\n4 5 6", "--decimal point", {0}},
        {"1.000 20.000 3.000\n4.000 5.000 0.000", "u8 2x3 1 20 3 4 5 0;", {0}},
        {"1.000,20.000,3.000", "u8 1x3 1 20 3;", {0}},
        {"1,5\t2\t3\n4\t5\t6", "--decimal comma", {0}},
        {"1,5\t2\t3\n4\t5\t6", "f64 2x3 1.5 2 3 4 5 6;", {.decimal_mark = ','}},
        {"5,6,7\n,,\n8,9,4", "line 2 has no values", {0}},
        {"5\t6\t7\n\t\t\n8\t9\t4", "line 2 has no values", {0}},
        {"a,b,c\n,,\n8,9,4", "line 2 has no values", {0}},
        {"5,6,7\n8,9,4\n,,\n,,", plain, {0}},
        {"about 5,1\n6,0\n7.5,2", "line 1: cell 1, \"about\"", {.format = FORMAT_MATRIX}},
        {"Two words\n1,2\n3,4", "u8 1x2 3 4;", {0}},
        {"2026-01-01,5,6,7\n2026-01-02,8,9,4", plain, {0}},
        {"day,a\n2026-01-01,<5\n2026-01-02,8", "line 2: cell 2, \"<5\"", {0}},
        {",a,b\n0,5,6\n1,8,9\nAll,13,15", "line 4: this row's label is a word", {0}},
        {"1.234.567,5,6\n2.345.678,8,9", "cell 1, \"1.234.567\", is not a number", {0}},
        {"% iris\n@RELATION iris\n@DATA\n5,6,7", "ARFF", {0}},
        {"@problemName x\n@data\n5,6,7", "ARFF", {0}},
        {">chr1\nACGT\n", "FASTA", {0}},
        {"@read1\nACGT\n+\n5555\n", "FASTQ", {0}},
        {"2 2 1\n5\n6\n7\n8", "give --dims", {0}},
        {"XLLCORNER 5\r1 2 3", "ESRI raster", {0}},
        {"4\n7\n3 8\n9 1 4\n2 6 5 3", "form a triangle", {0}},
        {"12345\n3000000000\n", "3000000000, is past the limit", {.format = FORMAT_MATRIX}},
        {"ann,bob\ncat,dog\n", "line 1: no line starts with a number", {0}},
    };
    assert_texts(cases, COUNT_OF(cases));
}

TEST(columns_are_chosen_by_name_or_number) {
    static const char table[] = "Title\nwho,a,\"b c\",note,d\nann lee,5,6,\"x, y\",7\nbob,8,9,,4\n";
    static const text_case cases[] = {
        {table, "u8 2x3 5 6 7 8 9 4;", {.columns = "a,b c,d"}},
        {table, "u8 2x3 7 5 6 4 8 9;", {.columns = "5-, 2-3"}},
        {table, "line 3: cell 4, \"x, y\", is not a number", {.columns = "2-"}},
        {table, "the header is \"who,a,b c,note,d\"", {.columns = "e"}},
        {table, "6 is not among the file's columns, which are 1-5", {.columns = "6"}},
        {table, "0 is not among", {.columns = "0"}},
        {table, "column 2 is chosen twice", {.columns = "2,a"}},
        {"a,a\n1,2", "both named", {.columns = "a"}},
        {",a,b\n0,5,6\n1,8,9", "u8 2x1 6 9;", {.columns = "3"}},
        {"\"a\" \"b\"\n\"1\" 5 6\n\"2\" 8 9", "u8 2x1 5 8;", {.columns = "a"}},
        {"# t v\n0 5\n1 8", "u8 2x1 5 8;", {.columns = "v"}},
        {"a\tb\tc\n1\t\t3\n4\t5\t6", "u8 2x1 3 6;", {.columns = "c"}},
        {"a;b\nx;1,5\ny;2", "f64 2x1 1.5 2;", {.columns = "b"}},
        {"a,b\n1,\n2,3", "line 2: cell 2 is empty", {.columns = "b"}},
        {"who,a\nann,<5\nbob,6", "line 2: cell 2, \"<5\"", {.columns = "2"}},
        {"1,2,3\n4,6", "line 2: the row is short", {.columns = "2"}},
        {"ann,x,5\nbob,y,6", "--header yes or --header no", {.columns = "3"}},
        {"ann,x,5\nbob,y,6", "u8 2x1 5 6;", {.columns = "3", .header = SAID_NO}},
        {"2 2\n1 2\n3 4", "may be a judge file's header", {.columns = "1"}},
        {"[[1,2],[3,400]]", "i32 2x2 2 1 400 3;", {.columns = "2,1"}},
    };
    assert_texts(cases, COUNT_OF(cases));
}

TEST(a_header_may_be_longer_than_the_buffer) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (int row = -1; row < 2; row++) {
        fputs(row < 0 ? "" : row ? "\n1" : "\n0", out);
        for (int col = 0; col < 50000; col++)
            fprintf(out, ",%s%d", row < 0 ? "V" : "", (col + 7) % 100);
    }
    fclose(out);
    assert_shows(outcome(text, size, (read_options){0}), "u8 2x50000 7 8 9");
    free(text);
}

#define ITEMS(bytes) bytes, sizeof(bytes) - 1

TEST(npy_files_of_every_kind) {
    static const struct {
        const char *type, *order, *shape, *items;
        size_t size;
        const char *wanted;
        read_options options;
    } cases[] = {
        {"|b1", "False", "1, 2", ITEMS("\0\1"), "u8 1x2 0 1;", {0}},
        {"|i1", "False", "1, 2", ITEMS("\xff\1"), "i32 1x2 -1 1;", {0}},
        {">i2", "False", "1, 1", ITEMS("\xfe\0"), "i32 1x1 -512;", {0}},
        {"<u4", "False", "1, 1", ITEMS("\0\0\0\x80"), "2147483648 does not fit i32", {0}},
        {"<u4", "False", "1, 1", ITEMS("\0\0\0\x80"), "f64 1x1 2147483648;", {AS(F64)}},
        {"<f2", "False", "3, 1", ITEMS("\0\xbe\0\x7c\1\0"), "f32 3x1 -1.5 inf 5.96046", {0}},
        {"<f4", "False", "2, 1, 1", ITEMS("\0\0\xc0\x3f\0\0\0\x40"), "1x1 1.5;f32 1x1 2;", {0}},
        {"<f4", "False", "1, 1", ITEMS("\0\0\xc0\x3f"), "1.5 does not fit u8", {AS(U8)}},
        {">f8", "False", "1, 1", ITEMS("\x3f\xf8\0\0\0\0\0\0"), "f64 1x1 1.5;", {0}},
        {">f8", "False", "1, 1", ITEMS("\x7f\0\0\0\0\0\0\0"), "does not fit f32", {AS(F32)}},
        {"|u1", "True", "2, 2, 2", ITEMS("\1\5\3\7\2\6\4\10"), "2x2 1 2 3 4;u8 2x2 5 6 7 8;", {0}},
        {"|u1", "True", "9999999, 9999, 9999", ITEMS("\1\2"), "promised, 2 found", {0}},
        {"|u1", "False", "1, 1", ITEMS("\1\2"), "data after the array", {0}},
        {"|u1", "False", "99999999999999999999, 2", ITEMS(""), "past the limits", {0}},
        {"|u1", "False", "0, 2", ITEMS(""), "no cells", {0}},
        {"|u1", "False", "2,", ITEMS("\1\2"), "(2,): it needs two dimensions", {0}},
        {"u1", "False", "1, 2", ITEMS("\7\10"), "u8 1x2 7 8;", {0}},
        {"=f8", "False", "1, 1", ITEMS("\0\0\0\0\0\0\xf8\x3f"), "f64 1x1 1.5;", {0}},
        {"float32", "False", "1, 1", ITEMS("\0\0\xc0\x3f"), "f32 1x1 1.5;", {0}},
        {">h", "False", "1, 1", ITEMS("\xfe\0"), "i32 1x1 -512;", {0}},
        {"|u1", "False", "2, 1, 2", ITEMS("\1\2\3\4"), "1x1 2;u8 1x1 4;", {.columns = "2"}},
        {"<c8", "False", "1, 1", ITEMS(""), "type is \"<c8\"", {0}},
    };
    for (size_t i = 0; i < 3 * COUNT_OF(cases); i++) {
        char file[256] = "\x93NUMPY";
        size_t version = 1 + i % 3, start = version == 1 ? 10 : 12, at = i / 3;
        size_t length =
            (size_t)sprintf(file + start, "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n",
                            cases[at].type, cases[at].order, cases[at].shape);
        file[6] = (char)version;
        file[8] = (char)length;
        memcpy(file + start + length, cases[at].items, cases[at].size);
        assert_shows(outcome(file, start + length + cases[at].size, cases[at].options),
                     cases[at].wanted);
        assert_shows(outcome(file, start + 9, cases[at].options), "ends inside its .npy header");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_replays),
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(numbers_in_every_spelling),
        cmocka_unit_test(text_takes_the_type_that_it_needs_or_is_given),
        cmocka_unit_test(titles_headers_and_rows_are_told_apart),
        cmocka_unit_test(a_second_reading_is_an_error_that_names_its_option),
        cmocka_unit_test(columns_are_chosen_by_name_or_number),
        cmocka_unit_test(a_header_may_be_longer_than_the_buffer),
        cmocka_unit_test(npy_files_of_every_kind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
