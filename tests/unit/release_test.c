/* Stored corpora mean what they meant to release 0.1, whose code gave these checksums. */
#include "fuzz/recipe.h"
#include "fuzz/targets/reader_input.h"

#include <string.h>

#include "testing.h"

static void mix(uint64_t *sum, int64_t value) {
    *sum = random_bits(&(rng){*sum + (uint64_t)value});
}

static void mix_grid(uint64_t *sum, const grid *cells) {
    mix(sum, (int64_t)cells->rows);
    mix(sum, (int64_t)cells->cols);
    for (size_t i = 0; i < cell_count(cells); i++)
        mix(sum, (int64_t)cell_at(cells, i));
}

/* Steps of the six released kinds, whose words are small, small and negative, or anything. */
static recipe released_recipe(rng *random) {
    uint32_t words[1 + 8 * 6] = {0};
    for (size_t i = 1; i < COUNT_OF(words); i++) {
        uint32_t any = (uint32_t)random_bits(random);
        const uint32_t choices[] = {any % 16, any % 300, ~(any % 16), any};
        words[i] = i % 6 == 1 ? any << 8 | (any >> 24) % 6 : RANDOM_ITEM(random, choices);
    }
    return recipe_from_bytes((const uint8_t *)words, random_below(random, sizeof words + 1));
}

TEST(recipes_give_the_same_calls) {
    rng random = {1};
    uint64_t sum = 0;
    for (uint32_t i = 0; i < 4000; i++) {
        task_key key = recipe_key(&(recipe){.combination = i});
        assert_true(same_key(key, (task_key){(gridpath_problem)(i / 4 % 5), (gridpath_goal)(i % 2),
                                             (gridpath_cell_type)(i / 2 % 2), false}));
        const problem_spec problem = named_problem(key.problem);
        task_domain domain = widest_domain(&problem, key.goal, key.type);
        limit_sides(&domain, 70);
        domain.values = i % 3 ? whole_range(domain.type) : (value_range){2, 100};
        recipe input = released_recipe(&random);
        trial calls = {0};
        expand_recipe(&input, &domain, &calls);
        for (const call *each = calls.items; each < calls.items + calls.count; each++) {
            mix_grid(&sum, &each->cells);
            mix(&sum, (int64_t)each->layout.gap);
            mix(&sum, each->layout.offset);
            mix(&sum, each->layout.guard_before);
            mix(&sum, each->layout.filler);
        }
        trial_free(&calls);
    }
    assert_int_equal(sum, 0x80fcd5c958b72334);
}

TEST(the_first_byte_picks_the_same_reader) {
    static char texts[][24] = {"2 3\n1 2 3\n4 5 6\n", "3 2\n1 2 3\n4 5 6\n", "1\n1 2\n7 8\n",
                               "1 2\n3 4\n", "1,2,3\n4,5,-6\n"};
    uint64_t sum = 0;
    for (size_t i = 0; i < 256 * COUNT_OF(texts); i++) {
        uint8_t first = (uint8_t)i;
        assert_int_equal(problem_of_byte(first), first % 5);
        FILE *file = fmemopen(texts[i / 256], strlen(texts[i / 256]), "r");
        const problem_spec problem = named_problem(problem_of_byte(first));
        reader *text = reader_new(file, &problem, (read_options){.format = format_of_byte(first)});
        while (read_case(text))
            mix_grid(&sum, &text->current);
        mix(&sum, first);
        reader_free(text);
        fclose(file);
    }
    assert_int_equal(sum, 0xf51f73234826438d);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(recipes_give_the_same_calls),
                                       cmocka_unit_test(the_first_byte_picks_the_same_reader)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
