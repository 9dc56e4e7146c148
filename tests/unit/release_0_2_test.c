/* Stored corpora mean what they meant to release 0.2, whose code gave these checksums. */
#include "fuzz/recipe.h"

#include <math.h>
#include <string.h>

#include "testing.h"

/* These are numbers and not names, since numbers are what a corpus holds. */
enum { FIGURE = 6, TASK = 7, KINDS = 8, PATTERNS = 19, PROBLEMS = 7, TYPES = 4, WORDS = 6 };

static void mix(uint64_t *sum, int64_t value) {
    *sum = random_bits(&(rng){*sum + (uint64_t)value});
}

static void mix_calls(uint64_t *sum, const recipe *input, const task_domain *domain) {
    trial calls = {0};
    expand_recipe(input, domain, &calls);
    for (const call *each = calls.items; each < calls.items + calls.count; each++) {
        mix(sum, (int64_t)each->cells.rows);
        mix(sum, (int64_t)each->cells.cols);
        for (size_t i = 0; i < cell_count(&each->cells); i++) {
            double cell = cell_at(&each->cells, i);
            int64_t bits = -1; /* CPUs differ in the bits of a NaN */
            if (!isnan(cell))
                memcpy(&bits, &cell, sizeof bits);
            mix(sum, bits);
        }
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

/* A grid, a figure, a task, and then any released steps. A pattern, problem or type that the
 * release did not know is left out, since a later one may give it a meaning. */
static recipe released_recipe(rng *random, uint32_t problem, uint32_t type) {
    static const uint32_t first_kinds[] = {0, FIGURE, TASK};
    uint32_t words[1 + 7 * WORDS];
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        uint32_t any = (uint32_t)random_bits(random);
        const uint32_t choices[] = {any % 16, any % 300, ~(any % 16), any};
        words[i] = RANDOM_ITEM(random, choices);
    }
    for (size_t i = 0; i < 7; i++) {
        uint32_t *step = &words[1 + i * WORDS];
        uint32_t kind = i < 3 ? first_kinds[i] : (uint32_t)random_below(random, KINDS);
        step[0] = step[0] << 8 | kind;
        if (kind == FIGURE)
            step[1] %= PATTERNS;
        if (kind == TASK) { /* only the first counts, so later ones say something else */
            step[1] = i < 3 ? problem : step[1] % PROBLEMS;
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
        uint32_t problem = i / TYPES % (PROBLEMS - 1), type = i % TYPES;
        recipe input = released_recipe(&random, problem, type);
        assert_int_equal(recipe_key(&input).problem, problem);
        assert_int_equal(recipe_key(&input).type, type);
        mix(&sum, recipe_key(&input).goal);
        task_domain domain = domain_of(&input, i);
        mix_calls(&sum, &input, &domain);
    }
    assert_int_equal(sum, 0xf20fca20b49247d9);
}

TEST(a_seed_draws_the_same_rules) {
    rng random = {3};
    uint64_t sum = 0;
    for (uint32_t i = 0; i < 1500; i++) {
        recipe input = released_recipe(&random, PROBLEMS - 1, i % TYPES);
        assert_int_equal(recipe_key(&input).problem, GRIDPATH_CUSTOM);
        const task_domain any = domain_of(&input, i);
        if (i % 7 == 0) /* with no task step, the first word is the seed */
            input.count = 2;
        task_domain domain = with_drawn_rules(&any, &input);
        const gridpath_rules *rules = &domain.problem.rules;
        mix_moves(&sum, rules->moves, rules->move_count);
        mix_moves(&sum, rules->odd_moves, rules->odd_move_count);
        mix(&sum, rules->start);
        mix(&sum, rules->end);
        mix(&sum, rules->has_wall);
        mix(&sum, rules->wall);
        mix_calls(&sum, &input, &domain);
    }
    assert_int_equal(sum, 0xb0bbe82207b0b4f6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(figures_and_tasks_give_the_same_calls),
                                       cmocka_unit_test(a_seed_draws_the_same_rules)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
