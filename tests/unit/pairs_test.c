/* Every kernel on pairs, held bit for bit to the stored grid that the reference builds. */
#include "any_rules/general.h"
#include "reference.h"
#include "solve.h"
#include "sweeps.h"

#include <pthread.h>

typedef struct {
    gridpath_pair pair;
    gridpath_task task;
    gridpath_rules rules;
} pair_case;

/* Few values make ties. The extremes make cells overflow, or norms vanish. */
static double random_value(rng *random, gridpath_cell_type type, size_t style) {
    double huge = type == GRIDPATH_F32 ? 0x1p62 : 0x1p510;
    double value =
        style % 2 ? random_between(random, -2, 2) : random_between(random, -99999, 99999) / 977.0;
    return style == 6 && one_in(random, 20) ? value * huge / 16
           : style == 7                     ? value / huge / 4096
                                            : value;
}

static const void *random_series(rng *random, const gridpath_pair *pair, size_t frames,
                                 size_t style, fence *memory) {
    size_t size = type_size(pair->type), count = frames * pair->dims;
    void *values = fenced(memory, count * size, size, one_in(random, 2));
    for (size_t i = 0; i < count; i++)
        set_entry(pair->type, values, i, random_value(random, pair->type, style));
    if (one_in(random, 40))
        set_entry(pair->type, values, random_index(random, count),
                  one_in(random, 3)   ? NAN
                  : one_in(random, 2) ? INFINITY
                                      : -INFINITY);
    return values;
}

static gridpath_rules random_pair_rules(rng *random) {
    static const gridpath_problem problems[] = {
        GRIDPATH_DTW,     GRIDPATH_DTW,      GRIDPATH_DTW,  GRIDPATH_MAZE,      GRIDPATH_MAZE,
        GRIDPATH_LATTICE, GRIDPATH_GOLDMINE, GRIDPATH_SEAM, GRIDPATH_HONEYCOMB, GRIDPATH_ALIGNMENT};
    gridpath_rules rules = *gridpath_problem_rules(RANDOM_ITEM(random, problems));
    rules.start = one_in(random, 4) ? GRIDPATH_START_TOP : rules.start;
    rules.end = one_in(random, 4) ? GRIDPATH_END_BOTTOM : rules.end;
    rules.has_wall = one_in(random, 20);
    rules.wall = 4;
    rules.has_band = one_in(random, 2);
    rules.band = (uint32_t)random_magnitude(random, 150) - 1;
    return rules;
}

static void draw_case(rng *random, pair_case *drawn) {
    static fence series[2];
    bool fusable = one_in(random, 2);
    size_t style = random_below(random, 8), most = one_in(random, 3) ? 200 : 50;
    size_t rows = 1 + random_index(random, most),
           cols = one_in(random, 3) ? rows : 1 + random_index(random, most);
    if (one_in(random, 10))
        cols +=
            random_below(random, 700); /* so that a slab takes several runs, and fills its room */
    drawn->rules = random_pair_rules(random);
    drawn->pair = (gridpath_pair){.type = one_in(random, 2) ? GRIDPATH_F32 : GRIDPATH_F64};
    drawn->pair.metric = (gridpath_metric)(fusable ? 0 : random_below(random, 4));
    drawn->pair.dims = fusable ? 1 : random_magnitude(random, 9);
    drawn->pair.x = random_series(random, &drawn->pair, rows, style, &series[0]);
    drawn->pair.y = random_series(random, &drawn->pair, cols, style, &series[1]);
    drawn->task = (gridpath_task){GRIDPATH_CUSTOM,
                                  one_in(random, 6) ? GRIDPATH_MAX : GRIDPATH_MIN,
                                  GRIDPATH_PAIR,
                                  &drawn->pair,
                                  rows,
                                  cols,
                                  0};
}

static gridpath_answer with_room(const pair_case *asked, fence *room) {
    size_t capacity = gridpath_solve_capacity(&asked->task, &asked->rules);
    return (gridpath_answer){.path = fenced(room, capacity * sizeof(gridpath_position), 4, true),
                             .capacity = capacity};
}

static void assert_same_answer(const gridpath_answer *given, const gridpath_answer *right) {
    assert_int_equal(bits_of(given->real_total), bits_of(right->real_total));
    if (given->path) {
        assert_int_equal(given->length, right->length);
        assert_memory_equal(given->path, right->path, given->length * sizeof *given->path);
    }
}

static void assert_same_table(const sweep_set *set, const pair_case *asked,
                              const gridpath_task *stored) {
    static fence tables[2];
    size_t size = type_size(stored->type), bytes = stored->rows * stored->cols * size;
    void *right = fenced(&tables[0], bytes, size, true),
         *given = fenced(&tables[1], bytes, size, true);
    assert_int_equal(gridpath_sweep_table(set, &asked->task, &asked->rules, given),
                     gridpath_sweep_table(NULL, stored, &asked->rules, right));
    assert_true(memcmp(given, right, bytes) == 0);
}

/* Returns whether the pair has a path. */
static bool assert_as_stored(const sweep_set *set, const pair_case *asked, size_t turn) {
    static fence rooms[2];
    const gridpath_task *task = &asked->task;
    const gridpath_rules *rules = &asked->rules;
    gridpath_answer reference = {0}, total = {0}, right = with_room(asked, &rooms[0]),
                    given = with_room(asked, &rooms[1]);
    gridpath_status status = reference_best(task, rules, &reference);
    assert_int_equal(gridpath_solve_by(BY_SWEEPS, set, task, rules, &total), status);
    assert_int_equal(gridpath_solve_by(BY_SWEEPS, set, task, rules, &given), status);
    assert_same_answer(&total, &reference);
    if (!set) {
        assert_int_equal(
            gridpath_solve_by(turn % 2 ? BY_MEMO : BY_TABLE, NULL, task, rules, &total), status);
        assert_same_answer(&total, &reference);
    }

    gridpath_task stored;
    if (reference_store_pair(task, &stored) != GRIDPATH_OK)
        return false;
    assert_int_equal(gridpath_solve_by(BY_SWEEPS, NULL, &stored, rules, &right), status);
    assert_same_answer(&given, &right);
    if (turn % 3 == 0)
        assert_same_table(set, asked, &stored);
    free((void *)stored.cells);
    if (status == GRIDPATH_OK) {
        assert_null(reference_add_path(task, rules, given.path, given.length, &total));
        assert_same_answer(&total, &reference);
    }
    return status == GRIDPATH_OK;
}

static void check_pairs(const sweep_set *set) {
    rng random = {rounds()};
    size_t count = 700 * rounds(), solved = 0;
    for (size_t i = 0; i < count; i++) {
        pair_case drawn;
        draw_case(&random, &drawn);
        solved += assert_as_stored(set, &drawn, i);
    }
    assert_in_range(solved, count * 2 / 3, count - 1);
}

TEST(a_pair_has_the_bits_of_its_stored_grid) {
    check_pairs(NULL);
    for_each_set(check_pairs);
}

/* Both series are drawn from four frames, one of them zeros, which cosine treats specially. Lines
 * are longer than the buffer of distances, and the band lets slabs start at any position. */
static void check_repeated_frames(const sweep_set *set) {
    static fence series[2];
    rng random = {rounds() + 4};
    for (size_t round = 0; round < 36 * rounds(); round++) {
        const gridpath_cell_type type = round % 2 ? GRIDPATH_F64 : GRIDPATH_F32;
        const size_t dims = 2 + random_below(&random, 12), size = type_size(type),
                     lengths[] = {100 + random_below(&random, 300),
                                  500 + random_below(&random, 500)};
        double pool[4][13] = {{0}};
        for (size_t i = 0; i < 3 * dims; i++)
            pool[i / dims][i % dims] = random_value(&random, type, 0);
        void *values[2];
        for (size_t s = 0; s < 2; s++) {
            values[s] = fenced(&series[s], lengths[s] * dims * size, size, true);
            for (size_t n = 0; n < lengths[s]; n++) {
                const double *frame = RANDOM_ITEM(&random, pool);
                for (size_t k = 0; k < dims; k++)
                    set_entry(type, values[s], n * dims + k, frame[k]);
            }
        }
        pair_case drawn = {
            {type, round % 3 ? GRIDPATH_COSINE : GRIDPATH_CITYBLOCK, values[0], values[1], dims},
            {GRIDPATH_CUSTOM, GRIDPATH_MIN, GRIDPATH_PAIR, &drawn.pair, lengths[0], lengths[1], 0},
            *gridpath_problem_rules(GRIDPATH_DTW)};
        drawn.rules.has_band = true;
        drawn.rules.band = (uint32_t)random_below(&random, 100);
        assert_true(assert_as_stored(set, &drawn, 0));
    }
}

TEST(long_series_of_a_few_frames_have_the_bits_of_their_stored_grid) {
    for_each_set(check_repeated_frames);
}

static void check_paths_in_parts(const sweep_set *set) {
    static fence rooms[2];
    rng random = {rounds() + 1};
    for (size_t compared = 0; compared < 200 * rounds();) {
        pair_case drawn;
        draw_case(&random, &drawn);
        banded_plane plane;
        if (drawn.task.rows < 60 || !gridpath_banded_plane(&plane, &drawn.task, &drawn.rules, true))
            continue;
        gridpath_answer whole = with_room(&drawn, &rooms[0]),
                        in_parts = with_room(&drawn, &rooms[1]);
        gridpath_status status = gridpath_sweep_banded(set, &plane, &whole, NULL);
        plane.record_limit = 0;
        assert_int_equal(gridpath_sweep_banded(set, &plane, &in_parts, NULL), status);
        assert_same_answer(&in_parts, &whole);
        compared += status == GRIDPATH_OK;
    }
}

TEST(a_path_that_is_recorded_in_parts_is_the_same_path) {
    for_each_set(check_paths_in_parts);
}

/* Makes y a copy of x with a few frames repeated, dropped or changed. Values with few digits give
 * ties, and bounds that the best path meets exactly. */
static void draw_near_copies(rng *random, pair_case *drawn) {
    static fence series[2];
    draw_case(random, drawn);
    gridpath_pair *pair = &drawn->pair;
    const size_t rows = 2 + random_index(random, one_in(random, 3) ? 600 : 150), dims = pair->dims,
                 size = type_size(pair->type), rarity = random_magnitude(random, 3000);
    /* In a stall, one series repeats a frame while the other waits or does the same. The best path
     * then runs along one line for many steps, and many totals of that line tie. */
    const size_t stall = one_in(random, 2) ? random_below(random, 200) : 0,
                 stall_at = random_below(random, rows),
                 x_stall = one_in(random, 3) ? random_below(random, 100) : 0,
                 cols =
                     stall + (one_in(random, 2) ? rows : rows - random_below(random, rows / 4 + 1));
    const double unit = one_in(random, 2) ? 1 : 1 / 97.0;
    void *x = fenced(&series[0], rows * dims * size, size, true),
         *y = fenced(&series[1], cols * dims * size, size, true);
    static double walk[601 * 9];
    for (size_t i = 0; i < rows * dims; i++) {
        const bool repeats = i / dims - stall_at - 1 < x_stall;
        walk[i] =
            (i < dims ? 0 : walk[i - dims]) + (repeats ? 0 : random_between(random, -2, 2) * unit);
        set_entry(pair->type, x, i, walk[i]);
    }
    for (size_t frame = 0, from = 0; frame < cols; frame++) {
        for (size_t k = 0; k < dims; k++)
            set_entry(pair->type, y, frame * dims + k,
                      walk[min_size(from, rows - 1) * dims + k] +
                          (one_in(random, rarity) ? unit : 0));
        from += frame - stall_at < stall ? 0 : one_in(random, rarity) ? random_below(random, 4) : 1;
    }
    if (one_in(random, 3)) /* a bound that misses the first or the last cells is then too low */
        set_entry(pair->type, x, dims * (one_in(random, 2) ? random_below(random, 2) : rows - 1),
                  9 * unit);
    pair->x = x;
    pair->y = y;
    drawn->task.rows = rows;
    drawn->task.cols = cols;
}

static void check_pruning(const sweep_set *set) {
    static fence rooms[2];
    rng random = {rounds() + 2};
    for (size_t compared = 0; compared < 400 * rounds();) {
        pair_case drawn;
        (one_in(&random, 5) ? draw_case : draw_near_copies)(&random, &drawn);
        banded_plane plane;
        if (!gridpath_banded_plane(&plane, &drawn.task, &drawn.rules, true))
            continue;
        gridpath_answer whole = with_room(&drawn, &rooms[0]), pruned = with_room(&drawn, &rooms[1]),
                        total = {0};
        plane.pruning.least_side = SIZE_MAX;
        gridpath_status status = gridpath_sweep_banded(set, &plane, &whole, NULL);
        plane.pruning.least_side = 1;
        plane.pruning.least_saving = one_in(&random, 2) ? 1 : 1000;
        plane.record_limit *= one_in(&random, 2);
        assert_int_equal(gridpath_sweep_banded(set, &plane, &pruned, NULL), status);
        assert_int_equal(gridpath_sweep_banded(set, &plane, &total, NULL), status);
        assert_same_answer(&pruned, &whole);
        assert_same_answer(&total, &whole);
        compared += status == GRIDPATH_OK;
    }
}

/* Fills the grid with ones, and digs corridors of zeros from its corner. Each branches off the one
 * before, at a slope of its own, and most are dead ends. The last runs on to the bottom line. */
static void dig_corridors(rng *random, const gridpath_task *task) {
    static const double slopes[] = {0, 0.3, 0.5, 0.9, 0.99, 1};
    void *cells = (void *)task->cells;
    for (size_t i = 0; i < task->rows * task->cols; i++)
        set_entry(task->type, cells, i, i > 0);
    size_t row = 0, col = 0;
    while (row + 1 < task->rows) {
        const bool is_dead_end = one_in(random, 2);
        const double rightward = RANDOM_ITEM(random, slopes);
        size_t r = row, c = col;
        for (size_t steps = random_magnitude(random, 300); steps > 0 && r + 1 < task->rows;
             steps--) {
            const bool goes_right = random_fraction(random) < rightward && c + 1 < task->cols;
            c += goes_right;
            r += !goes_right || (rightward < 0.9 && one_in(random, 2));
            set_entry(task->type, cells, r * task->cols + c, 0);
        }
        row = is_dead_end ? row : r;
        col = is_dead_end ? col : c;
    }
}

/* Holds the sweep to the invariant of simd/pruning.h, on the whole line below its last slab. */
static void check_pruned_slabs(const sweep_set *set) {
    static fence memory[3];
    rng random = {rounds() + 3};
    for (size_t round = 0; round < 300 * rounds(); round++) {
        const gridpath_cell_type type = round % 2 ? GRIDPATH_F64 : GRIDPATH_F32;
        const size_t size = type_size(type),
                     height = set->by_kind[WAVEFRONT][round % 2 ? LANES_F64 : LANES_F32]->height,
                     margin = boundary_margin(height),
                     rows = 1 + height * (1 + random_below(&random, 3)),
                     cols = 1 + random_below(&random, 400);
        const gridpath_task task = {one_in(&random, 4) ? GRIDPATH_LATTICE : GRIDPATH_DTW,
                                    GRIDPATH_MIN,
                                    type,
                                    fenced(&memory[0], rows * cols * size, size, true),
                                    rows,
                                    cols,
                                    0};
        dig_corridors(&random, &task);
        void *table = fenced(&memory[1], rows * cols * size, size, true);
        char *line = fenced(&memory[2], (cols + 2 * margin) * size, size, true);
        assert_int_equal(gridpath_sweep_table(NULL, &task, NULL, table), GRIDPATH_OK);
        double bound = INFINITY;
        for (size_t at = 0; at < cols + 2 * margin; at++) {
            const bool is_cell = at - margin < cols;
            set_entry(type, line, at, is_cell ? -entry(type, table, at - margin) : -INFINITY);
            bound =
                is_cell ? fmin(bound, entry(type, table, (rows - 1) * cols + at - margin)) : bound;
        }
        bound += one_in(&random, 4);
        banded_plane plane;
        assert_true(
            gridpath_banded_plane(&plane, &task, gridpath_problem_rules(task.problem), false));
        assert_true(set->for_reals[type == GRIDPATH_F64].advance_banded(&(banded_lines){
            &plane, 1, rows - 1, line + margin * size, .is_pruned = true, .least_live = -bound}));
        for (size_t at = 0; at < cols; at++) {
            const double right = entry(type, table, (rows - 1) * cols + at),
                         given = -entry(type, line, margin + at);
            assert_true(right <= bound ? given == right : given > bound);
        }
    }
}

TEST(a_pruned_line_has_every_live_total_and_no_other) {
    for_each_set(check_pruned_slabs);
}

TEST(pruning_changes_no_total_path_or_tie) {
    for_each_set(check_pruning);
}

TEST(each_metric_gives_its_textbook_cell) {
    static const double x[] = {3, 4}, y[] = {0, 8}, zeros[2], cells[] = {25, 5, 7, 1 - 0.8};
    gridpath_pair pair = {GRIDPATH_F64, GRIDPATH_SQEUCLIDEAN, x, y, 2};
    gridpath_task task = {GRIDPATH_DTW, GRIDPATH_MIN, GRIDPATH_PAIR, &pair, 1, 1, 0};
    gridpath_answer answer = {0};
    for (unsigned metric = 0; metric <= GRIDPATH_COSINE; metric++) {
        pair.metric = (gridpath_metric)metric;
        assert_int_equal(gridpath_solve(&task, NULL, &answer), GRIDPATH_OK);
        assert_true(answer.real_total == cells[metric]);
    }
    pair.y = zeros;
    assert_int_equal(gridpath_solve(&task, NULL, &answer), GRIDPATH_OK);
    assert_true(answer.real_total == 1);
}

/* The library's cell, which the reference must share. */
static double cosine_cell(gridpath_cell_type type, const void *x, const void *y, size_t dims) {
    gridpath_pair pair = {type, GRIDPATH_COSINE, x, y, dims};
    gridpath_task task = {GRIDPATH_DTW, GRIDPATH_MIN, GRIDPATH_PAIR, &pair, 1, 1, 0};
    gridpath_answer answer = {0};
    assert_int_equal(gridpath_solve(&task, NULL, &answer), GRIDPATH_OK);
    assert_int_equal(bits_of(answer.real_total), bits_of(reference_pair_cell(&pair, 0, 0)));
    return answer.real_total;
}

TEST(cosine_is_0_for_equal_frames_never_negative_and_the_same_at_any_scale) {
    enum { MOST_DIMS = 40 };
    static const double zeros[MOST_DIMS];
    rng random = {rounds()};
    for (size_t i = 0; i < 20000 * rounds(); i++) {
        gridpath_cell_type type = i % 2 ? GRIDPATH_F32 : GRIDPATH_F64;
        size_t dims = random_magnitude(&random, MOST_DIMS);
        /* Whole numbers below 2^10 stay exact from the least subnormal up to the greatest scale. */
        int exponent = type == GRIDPATH_F32 ? random_between(&random, -149, 118)
                                            : random_between(&random, -1074, 1014);
        double x[MOST_DIMS], scaled[MOST_DIMS], parallel[MOST_DIMS], other[MOST_DIMS];
        for (size_t k = 0; k < dims; k++) {
            double value = random_between(&random, k ? -999 : 1, 999);
            set_entry(type, x, k, value);
            set_entry(type, scaled, k, ldexp(value, exponent));
            set_entry(type, parallel, k, value * 0.7);
            set_entry(type, other, k, random_between(&random, -999, 999));
        }
        assert_true(cosine_cell(type, scaled, scaled, dims) == 0);
        assert_true(cosine_cell(type, x, scaled, dims) == 0);
        assert_true(cosine_cell(type, zeros, zeros, dims) == 0);
        assert_true(cosine_cell(type, scaled, zeros, dims) == 1);
        assert_true(cosine_cell(type, zeros, scaled, dims) == 1);
        assert_true(cosine_cell(type, scaled, other, dims) == cosine_cell(type, other, x, dims));
        double near = cosine_cell(type, scaled, parallel, dims);
        assert_true(near >= 0 && near < (type == GRIDPATH_F32 ? 1e-6 : 2e-15));
    }
}

/* The series are far shorter than the tasks claim, so reading them would crash. */
TEST(a_pair_past_the_limits_is_refused_unread) {
    static const float one[1];
    const gridpath_pair pair = {GRIDPATH_F32, GRIDPATH_COSINE, one, one, 1};
    const gridpath_task task = {
        GRIDPATH_DTW, GRIDPATH_MIN, GRIDPATH_PAIR, &pair, 1 << 20, 1 << 20, 0};
    gridpath_answer answer = {0};
    assert_int_equal(gridpath_solve_capacity(&task, NULL), (2 << 20) - 1);
    assert_int_equal(gridpath_solve_table(&task, NULL, &answer), GRIDPATH_INVALID);
    assert_int_equal(gridpath_best(&task, &answer.total), GRIDPATH_INVALID);

    gridpath_task changed = task;
    changed.rows++;
    assert_int_equal(gridpath_solve(&changed, NULL, &answer), GRIDPATH_INVALID);
    gridpath_rules banded = *gridpath_problem_rules(GRIDPATH_DTW);
    banded.has_band = 1;
    changed.rows = changed.cols = GRIDPATH_MAX_SIDE;
    banded.band = 32799;
    assert_int_not_equal(gridpath_solve_capacity(&changed, &banded), 0);
    banded.band++;
    assert_int_equal(gridpath_solve_capacity(&changed, &banded), 0);
    changed = task;
    changed.stride = changed.cols;
    assert_int_equal(gridpath_solve(&changed, NULL, &answer), GRIDPATH_INVALID);

    const gridpath_pair bad[] = {{GRIDPATH_I32, 0, one, one, 1},
                                 {GRIDPATH_PAIR, 0, one, one, 1},
                                 {GRIDPATH_F32, (gridpath_metric)4, one, one, 1},
                                 {GRIDPATH_F32, 0, NULL, one, 1},
                                 {GRIDPATH_F32, 0, one, NULL, 1},
                                 {GRIDPATH_F32, 0, one, one, 0},
                                 {GRIDPATH_F32, 0, one, one, GRIDPATH_MAX_DIMS + 1}};
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        changed = task;
        changed.cells = &bad[i];
        assert_int_equal(gridpath_solve(&changed, NULL, &answer), GRIDPATH_INVALID);
    }
}

static void *solve_some_pairs(void *solved) {
    static gridpath_position path[1100];
    static double table[200 * 900];
    rng random = {5};
    for (size_t i = 0; i < 100; i++) {
        static pair_case drawn;
        draw_case(&random, &drawn);
        gridpath_answer answer = {.path = path, .capacity = 1100};
        *(size_t *)solved += gridpath_solve(&drawn.task, &drawn.rules, &answer) == GRIDPATH_OK &&
                             gridpath_solve_table(&drawn.task, &drawn.rules, table) == GRIDPATH_OK;
    }
    return NULL;
}

TEST(a_stack_of_32_kib_is_enough) {
    pthread_attr_t attributes;
    pthread_t thread;
    size_t solved = 0;
    pthread_attr_init(&attributes);
    /* Sanitizers make frames larger, and some systems allow no stack so small. */
    if (__has_feature(address_sanitizer) || pthread_attr_setstacksize(&attributes, 32 << 10) != 0)
        skip();
    assert_int_equal(pthread_create(&thread, &attributes, solve_some_pairs, &solved), 0);
    pthread_join(thread, NULL);
    assert_in_range(solved, 50, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_has_the_bits_of_its_stored_grid),
        cmocka_unit_test(long_series_of_a_few_frames_have_the_bits_of_their_stored_grid),
        cmocka_unit_test(a_path_that_is_recorded_in_parts_is_the_same_path),
        cmocka_unit_test(a_pruned_line_has_every_live_total_and_no_other),
        cmocka_unit_test(pruning_changes_no_total_path_or_tie),
        cmocka_unit_test(each_metric_gives_its_textbook_cell),
        cmocka_unit_test(cosine_is_0_for_equal_frames_never_negative_and_the_same_at_any_scale),
        cmocka_unit_test(a_pair_past_the_limits_is_refused_unread),
        cmocka_unit_test(a_stack_of_32_kib_is_enough)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
