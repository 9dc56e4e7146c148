/* Stored corpora mean what they meant to the release that wrote them. Each checksum was computed by
 * that release's code, and must never change. */
#include "fuzz/recipe.h"
#include "fuzz/targets/reader_input.h"
#include "support/files.h"
#include "support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "testing.h"

/* These are numbers and not names, since numbers are what a corpus holds. */
enum { FIGURE = 6, TASK = 7, BAND = 8, PAIR = 10, PATTERNS = 19, CUSTOM = 6, TYPES = 4, WORDS = 6 };

/* How many kinds of step, and how many problems, a release knew. */
typedef struct {
    uint32_t kinds, problems;
} release;

static const release release_0_2 = {8, 7}, release_0_3 = {11, 8};

static void mix(uint64_t *sum, int64_t value) {
    *sum = random_bits(&(rng){*sum + (uint64_t)value});
}

/* Release 0.1 had only whole cells, and its checksums are of their values. Later ones are of the
 * cells' bits as doubles. */
static int64_t whole_value(double cell) {
    return (int64_t)cell;
}

static int64_t real_bits(double cell) {
    int64_t bits = -1; /* CPUs differ in the bits of a NaN */
    if (!isnan(cell))
        memcpy(&bits, &cell, sizeof bits);
    return bits;
}

static void mix_grid(uint64_t *sum, const grid *cells, int64_t (*encode)(double)) {
    mix(sum, (int64_t)cells->rows);
    mix(sum, (int64_t)cells->cols);
    for (size_t i = 0; i < value_count(cells); i++)
        mix(sum, encode(cell_at(cells, i)));
    if (cells->band.is_set)
        mix(sum, cells->band.radius);
    if (is_pair(cells)) {
        mix(sum, (int64_t)cells->frames.dims);
        mix(sum, cells->frames.metric);
    }
}

static void mix_calls(uint64_t *sum, const recipe *input, const task_domain *domain,
                      int64_t (*encode)(double)) {
    trial calls = {0};
    expand_recipe(input, domain, &calls);
    FOR_EACH (each, &calls) {
        mix_grid(sum, &each->cells, encode);
        mix(sum, (int64_t)each->layout.gap);
        mix(sum, each->layout.offset);
        mix(sum, each->layout.guard_before);
        mix(sum, each->layout.filler);
    }
    trial_free(&calls);
}

static void mix_moves(uint64_t *sum, const gridpath_move *moves, uint32_t count) {
    mix(sum, count);
    for (uint32_t i = 0; i < count; i++)
        mix(sum, moves[i].down * 256 + moves[i].right);
}

static void mix_rules(uint64_t *sum, const gridpath_rules *rules) {
    mix_moves(sum, rules->moves, rules->move_count);
    mix_moves(sum, rules->odd_moves, rules->odd_move_count);
    mix(sum, rules->start);
    mix(sum, rules->end);
    mix(sum, rules->has_wall);
    mix(sum, rules->wall);
    if (rules->listed_ties)
        mix(sum, rules->listed_ties);
}

/* Steps of the first six kinds, whose words are small, small and negative, or anything. */
static recipe recipe_of_0_1(rng *random) {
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
        recipe input = recipe_of_0_1(&random);
        mix_calls(&sum, &input, &domain, whole_value);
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
            mix_grid(&sum, &text->current, whole_value);
        mix(&sum, first);
        reader_free(text);
        fclose(file);
    }
    assert_int_equal(sum, 0xf51f73234826438d);
}

/* A grid, a figure, a task, and then any released steps. A pattern, problem or type that the
 * release did not know is left out, since a later one may give it a meaning. */
static recipe released_recipe(release known, rng *random, uint32_t problem, uint32_t type) {
    static const uint32_t first_kinds[] = {0, FIGURE, TASK};
    uint32_t words[1 + 7 * WORDS];
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        uint32_t any = (uint32_t)random_bits(random);
        const uint32_t choices[] = {any % 16, any % 300, ~(any % 16), any};
        words[i] = RANDOM_ITEM(random, choices);
    }
    for (size_t i = 0; i < 7; i++) {
        uint32_t *step = &words[1 + i * WORDS];
        uint32_t kind = i < 3 ? first_kinds[i] : (uint32_t)random_below(random, known.kinds);
        step[0] = step[0] << 8 | kind;
        if (kind == FIGURE)
            step[1] %= PATTERNS;
        if (kind == TASK) { /* only the first counts, so later ones say something else */
            step[1] = i < 3 ? problem : step[1] % known.problems;
            step[2] = i < 3 ? type : step[2] % TYPES;
        }
    }
    size_t steps = 3 + random_below(random, 5);
    return recipe_from_bytes((const uint8_t *)words, (1 + steps * WORDS) * sizeof *words);
}

static task_domain domain_of(const recipe *input, uint32_t turn) {
    task_key key = recipe_key(input);
    const problem_spec problem = named_problem(key.problem);
    task_domain domain = widest_domain(&problem, key.goal, key.type);
    limit_sides(&domain, 40);
    domain.values = turn % 3 ? whole_range(domain.type) : (value_range){2, 100};
    domain.takes = turn % 5 % 4; /* walls, grids with no path, both or neither */
    domain.is_bit_exact = turn % 11 < 4;
    return domain;
}

TEST(figures_and_tasks_give_the_same_calls) {
    rng random = {2};
    uint64_t sum = 0;
    for (uint32_t i = 0; i < 3000; i++) {
        uint32_t problem = i / TYPES % CUSTOM, type = i % TYPES;
        recipe input = released_recipe(release_0_2, &random, problem, type);
        assert_int_equal(recipe_key(&input).problem, problem);
        assert_int_equal(recipe_key(&input).type, type);
        mix(&sum, recipe_key(&input).goal);
        task_domain domain = domain_of(&input, i);
        mix_calls(&sum, &input, &domain, real_bits);
    }
    assert_int_equal(sum, 0xf20fca20b49247d9);
}

TEST(a_seed_draws_the_same_rules) {
    rng random = {3};
    uint64_t sum = 0;
    for (uint32_t i = 0; i < 1500; i++) {
        recipe input = released_recipe(release_0_2, &random, CUSTOM, i % TYPES);
        assert_int_equal(recipe_key(&input).problem, GRIDPATH_CUSTOM);
        const task_domain any = domain_of(&input, i);
        if (i % 7 == 0) /* with no task step, the first word is the seed */
            input.count = 2;
        task_domain domain = with_drawn_rules(&any, &input);
        mix_rules(&sum, &domain.problem.rules);
        mix_calls(&sum, &input, &domain, real_bits);
    }
    assert_int_equal(sum, 0xb0bbe82207b0b4f6);
}

/* Expands a recipe of release 0.3 in the domain that it selects. `turn` varies what the entry
 * takes. */
static void mix_recipe(uint64_t *sum, const recipe *input, uint32_t turn) {
    task_key key = recipe_key(input);
    task_domain domain = domain_of(input, turn);
    if (key.problem == GRIDPATH_CUSTOM) {
        domain = with_drawn_rules(&domain, input);
        mix_rules(sum, &domain.problem.rules);
    }
    if (turn % 7 != 0)
        domain.takes |= GRIDPATH_TAKES_BAND;
    domain.equal_sides = turn % 13 == 0;
    if (key.takes_pairs) {
        domain.dims = (count_range){1, 6};
        domain.metric = (gridpath_metric)(turn % 17 % 4);
        domain.is_bit_exact &= is_real(domain.type); /* the library takes no whole series */
        domain.varies_metric = domain.is_bit_exact;
    }
    mix(sum, key.goal);
    mix_calls(sum, input, &domain, real_bits);
}

TEST(bands_ties_and_pairs_give_the_same_calls) {
    rng random = {4};
    uint64_t sum = 0;
    for (uint32_t i = 0; i < 4000; i++) {
        recipe input =
            released_recipe(release_0_3, &random, i / TYPES % release_0_3.problems, i % TYPES);
        /* Random steps seldom have a narrow band, or a pair with a relation of their choice. */
        if (random_below(&random, 2))
            input.steps[input.count++] = (recipe_step){.kind = BAND, .words = {i % 9}};
        if (random_below(&random, 2))
            input.steps[input.count++] =
                (recipe_step){.kind = PAIR, .words = {i % 7, i % 5, i % 13}};
        mix_recipe(&sum, &input, (uint32_t)random_bits(&random));
    }
    assert_int_equal(sum, 0x22bdcb5d09039e71);
}

/* Between them, these files have every kind of step. Each line of the list has a checksum and a
 * file's name. */
TEST(saved_recipes_give_the_same_calls) {
    const char *folder = "tests/fixtures/release-0.3/recipes-0.3", *listed = "";
    string_list paths = files_in(folder, "");
    FOR_EACH (path, &paths) {
        size_t size = 0;
        const char *bytes = read_bytes(*path, &size);
        recipe input = recipe_from_bytes((const uint8_t *)bytes, size);
        uint64_t sum = 0;
        for (uint32_t turn = 0; turn < 20; turn++)
            mix_recipe(&sum, &input, turn);
        listed = format("%s%016llx %s\n", listed, (unsigned long long)sum, file_name(*path));
    }
    free(paths.items);
    assert_string_equal(listed, read_file(format("%s.txt", folder)));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(recipes_give_the_same_calls),
                                       cmocka_unit_test(the_first_byte_picks_the_same_reader),
                                       cmocka_unit_test(figures_and_tasks_give_the_same_calls),
                                       cmocka_unit_test(a_seed_draws_the_same_rules),
                                       cmocka_unit_test(bands_ties_and_pairs_give_the_same_calls),
                                       cmocka_unit_test(saved_recipes_give_the_same_calls)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
