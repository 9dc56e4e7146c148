/* Every entry of a matrix, held bit for bit to the single call on its pair. */
#include "drivers/matrix.h"
#include "solve.h"
#include "sweeps.h"

enum { MOST_SERIES = 40 };

/* Each series has a scale of its own, so that lanes side by side overflow, vanish or tie. */
static void draw_series(rng *random, const gridpath_batch *batch, size_t most_frames,
                        gridpath_series *all, size_t count) {
    static const double scales[] = {1, 1, 1, 1 / 977.0, 1 / 977.0, 1e-25, 1e9, 3e18};
    size_t usual = 1 + random_below(random, most_frames), mixed = random_below(random, 3);
    for (size_t i = 0; i < count; i++) {
        size_t frames = mixed == 0   ? usual
                        : mixed == 1 ? usual + random_below(random, 4)
                                     : 1 + random_index(random, most_frames);
        double scale = RANDOM_ITEM(random, scales);
        void *values = malloc(frames * batch->dims * type_size(batch->type));
        for (size_t at = 0; at < frames * batch->dims; at++)
            set_entry(batch->type, values, at, random_between(random, -3, 3) * scale);
        all[i] = (gridpath_series){values, frames};
    }
}

static double single_total(const gridpath_batch *batch, gridpath_series x, gridpath_series y) {
    gridpath_pair pair = {batch->type, batch->metric, x.values, y.values, batch->dims};
    gridpath_task task = {GRIDPATH_DTW, GRIDPATH_MIN, GRIDPATH_PAIR, &pair, x.frames, y.frames, 0};
    gridpath_rules rules = *gridpath_problem_rules(GRIDPATH_DTW);
    rules.has_band = batch->has_band;
    rules.band = batch->band;
    gridpath_answer answer = {.real_total = INFINITY};
    assert_in_range(gridpath_solve_by(BY_SWEEPS, NULL, &task, &rules, &answer), GRIDPATH_OK,
                    GRIDPATH_NO_PATH);
    return answer.real_total;
}

static double total_at(const gridpath_batch *batch, const void *totals, size_t index) {
    return batch->type == GRIDPATH_F32 ? ((const float *)totals)[index]
                                       : ((const double *)totals)[index];
}

static void assert_right_matrix(const sweep_set *set, const gridpath_batch *batch, size_t gap) {
    static fence memory;
    const gridpath_series *ys = batch->ys ? batch->ys : batch->xs;
    size_t cols = batch->ys ? batch->y_count : batch->x_count, stride = cols + gap,
           size = type_size(batch->type);
    size_t bytes = batch->x_count * stride * size;
    void *totals = memset(fenced(&memory, bytes, size, true), 0xff, bytes);
    assert_int_equal(gridpath_sweep_matrix(set, batch, totals, gap ? stride : 0), GRIDPATH_OK);
    for (size_t x = 0; x < batch->x_count; x++)
        for (size_t y = 0; y < stride; y++)
            if (y < cols)
                assert_int_equal(bits_of(total_at(batch, totals, x * stride + y)),
                                 bits_of(single_total(batch, batch->xs[x], ys[y])));
            else
                assert_true(isnan(total_at(batch, totals, x * stride + y)));
}

static void check_matrices(const sweep_set *set) {
    rng random = {rounds()};
    for (size_t i = 0; i < 150 * rounds(); i++) {
        gridpath_series all[2 * MOST_SERIES];
        gridpath_batch batch = {.type = i % 2 ? GRIDPATH_F32 : GRIDPATH_F64, .xs = all};
        batch.metric = (gridpath_metric)(one_in(&random, 3) ? 0 : random_below(&random, 4));
        batch.dims = one_in(&random, 2) ? 1 : random_magnitude(&random, 5);
        batch.has_band = !one_in(&random, 3);
        batch.band = one_in(&random, 20) ? UINT32_MAX : (uint32_t)random_magnitude(&random, 40) - 1;
        batch.ys = one_in(&random, 4) ? NULL : all + MOST_SERIES;
        batch.x_count = random_magnitude(&random, batch.ys ? 5 : 20);
        batch.y_count = batch.ys ? 1 + random_below(&random, MOST_SERIES) : 0;
        size_t most_frames = one_in(&random, 10) ? 150 : 30;
        draw_series(&random, &batch, most_frames, all, batch.x_count);
        draw_series(&random, &batch, most_frames, all + MOST_SERIES, batch.y_count);
        assert_right_matrix(set, &batch, random_below(&random, 2));
        for (size_t s = 0; s < MOST_SERIES + batch.y_count; s++)
            if (s < batch.x_count || s >= MOST_SERIES)
                free((void *)all[s].values);
    }
}

TEST(each_entry_has_the_bits_of_the_single_call) {
    check_matrices(NULL);
    for_each_set(check_matrices);
}

/* More series than are sorted at once, and one that is too long for a lane. */
static void check_large_batches(const sweep_set *set) {
    enum { COUNT = 4100, LONG = 33000 };
    static float values[LONG];
    static gridpath_series all[COUNT];
    for (size_t i = 0; i < LONG; i++)
        values[i] = (float)(i * i % 17);
    for (size_t i = 0; i < COUNT; i++)
        all[i] = (gridpath_series){values + i % 97, i == 2 ? LONG - 2 : 1 + i % 3};
    gridpath_batch batch = {GRIDPATH_F32, GRIDPATH_CITYBLOCK, 1, 0, 0, all + 3, 2, all, COUNT};
    assert_right_matrix(set, &batch, 0);
    batch = (gridpath_batch){GRIDPATH_F32, GRIDPATH_CITYBLOCK, 1, 0, 0, all + 2, 1, all + 3, 20};
    assert_right_matrix(set, &batch, 0);
}

TEST(large_batches_and_long_series_are_right) {
    for_each_set(check_large_batches);
}

TEST(a_symmetric_matrix_of_many_series_is_whole) {
    enum { COUNT = 4100 };
    static float values[COUNT];
    static gridpath_series all[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        values[i] = (float)i;
        all[i] = (gridpath_series){values + i, 1};
    }
    float *totals = calloc((size_t)COUNT * COUNT, sizeof *totals);
    gridpath_batch batch = {GRIDPATH_F32, GRIDPATH_CITYBLOCK, 1, .xs = all, .x_count = COUNT};
    assert_int_equal(gridpath_dtw_matrix(&batch, totals, 0), GRIDPATH_OK);
    size_t wrong = 0;
    for (size_t x = 0; x < COUNT; x++)
        for (size_t y = 0; y < COUNT; y++)
            wrong += totals[x * COUNT + y] != fabsf(values[x] - values[y]);
    free(totals);
    assert_int_equal(wrong, 0);
}

TEST(a_bad_batch_is_refused_before_anything_is_written) {
    static const float good[] = {1, 2}, not_a_number[] = {1, NAN}, infinite[] = {1, INFINITY};
    const gridpath_series bad[] = {
        {not_a_number, 2}, {infinite, 2}, {NULL, 2}, {good, 0}, {good, GRIDPATH_MAX_SIDE + 1}};
    gridpath_series all[] = {{good, 2}, {good, 1}};
    const gridpath_batch batch = {GRIDPATH_F32, GRIDPATH_COSINE, 1, 0, 0, all, 1, all, 2};
    float totals[4] = {7, 7, 7, 7};
    assert_int_equal(gridpath_dtw_matrix(&batch, totals, 1), GRIDPATH_INVALID);
    assert_int_equal(gridpath_dtw_matrix(&batch, NULL, 0), GRIDPATH_INVALID);
    assert_int_equal(gridpath_dtw_matrix(NULL, totals, 0), GRIDPATH_INVALID);
    gridpath_batch changed[] = {batch, batch, batch, batch, batch};
    changed[0].type = GRIDPATH_I32;
    changed[1].metric = (gridpath_metric)4;
    changed[2].dims = 0;
    changed[3].xs = NULL;
    changed[4].ys = NULL;
    changed[4].xs = &(gridpath_series){good, (1 << 20) + 1};
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        all[1] = all[0];
        assert_int_equal(gridpath_dtw_matrix(&changed[i], totals, 0), GRIDPATH_INVALID);
        all[1] = bad[i];
        assert_int_equal(gridpath_dtw_matrix(&batch, totals, 0), GRIDPATH_INVALID);
    }
    assert_true(totals[0] == 7 && totals[1] == 7);
}

TEST(a_stride_or_a_count_that_would_wrap_is_refused) {
    static const float values[] = {1, 2};
    const gridpath_series all[] = {{values, 2}, {values, 1}};
    const size_t huge[] = {SIZE_MAX, SIZE_MAX - 1, SIZE_MAX / 2 + 3, SIZE_MAX / 4 + 3};
    float room[8] = {0}, *totals = room + 4;
    for (size_t i = 0; i < sizeof huge / sizeof huge[0]; i++)
        for (size_t count = 0; count <= 2; count++) {
            gridpath_batch batch = {GRIDPATH_F32, GRIDPATH_CITYBLOCK, 1, 0, 0, all, count, all, 2};
            assert_int_equal(gridpath_dtw_matrix(&batch, totals, huge[i]), GRIDPATH_INVALID);
            batch.y_count = huge[i];
            assert_int_equal(gridpath_dtw_matrix(&batch, totals, 0), GRIDPATH_INVALID);
            batch.x_count = huge[i];
            batch.y_count = count;
            assert_int_equal(gridpath_dtw_matrix(&batch, totals, 0), GRIDPATH_INVALID);
        }
    assert_memory_equal(room, (float[8]){0}, sizeof room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_entry_has_the_bits_of_the_single_call),
        cmocka_unit_test(large_batches_and_long_series_are_right),
        cmocka_unit_test(a_symmetric_matrix_of_many_series_is_whole),
        cmocka_unit_test(a_stride_or_a_count_that_would_wrap_is_refused),
        cmocka_unit_test(a_bad_batch_is_refused_before_anything_is_written)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
