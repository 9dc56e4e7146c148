/* Holds the shipped references to an enumeration of every alignment, and of every labelling. */
#include "inputs/grids/params.h"
#include "reference.h"
#include "support/basics.h"

#include "testing.h"

#include <math.h>

enum { LONGEST = 5, ROOM = 2 * LONGEST + 1, ROUNDS = 1500 };

/* Edit distance is a global alignment whose scores are its costs, negated. */
typedef struct {
    const gridpath_kernel *reference;
    gridpath_task task;
    uint8_t x[LONGEST], y[LONGEST];
    int match, mismatch, gap_open, skip_x, skip_y, cutoff, free_start, free_end;
    gridpath_position path[ROOM];
    int64_t best;
} enumeration;

static bool is_local(const enumeration *self) {
    return self->reference == &smith_waterman_reference;
}

static int64_t as_total(const enumeration *self, int64_t score) {
    if (self->reference != &levenshtein_reference)
        return score;
    return -score > self->cutoff ? self->cutoff + 1 : -score;
}

static int64_t worth_of(const enumeration *self, gridpath_position *path, size_t length) {
    gridpath_answer scored = {.path = path, .capacity = ROOM, .length = length};
    assert_null(self->reference->score_path(&self->task, NULL, &scored));
    return scored.total;
}

/* Tries every way to go on from the path's last point. `last` is the letter of its last step. */
// NOLINTNEXTLINE(misc-no-recursion): its depth is the length of a short path
static void extend(enumeration *self, size_t length, char last, int64_t score) {
    const gridpath_position at = self->path[length - 1];
    const bool has_x = at.row < self->task.rows, has_y = at.col < self->task.cols;
    if (is_local(self) || (!has_x && !has_y)) {
        self->best = score > self->best ? score : self->best;
        const bool is_trimmed = last == 'M' && self->path[1].row > self->path[0].row &&
                                self->path[1].col > self->path[0].col;
        if (!is_local(self) || is_trimmed)
            assert_int_equal(worth_of(self, self->path, length), as_total(self, score));
    }
    if (has_x && has_y) {
        self->path[length] = (gridpath_position){at.row + 1, at.col + 1};
        extend(self, length + 1, 'M',
               score + (self->x[at.row] == self->y[at.col] ? self->match : -self->mismatch));
    }
    if (has_x) {
        self->path[length] = (gridpath_position){at.row + 1, at.col};
        extend(self, length + 1, 'I', score - self->skip_x - (last == 'I' ? 0 : self->gap_open));
    }
    if (has_y) {
        const bool is_free = (self->free_start && at.row == 0) || (self->free_end && !has_x);
        self->path[length] = (gridpath_position){at.row, at.col + 1};
        extend(self, length + 1, 'D',
               score - (is_free ? 0 : self->skip_y + (last == 'D' ? 0 : self->gap_open)));
    }
}

static void draw_params(enumeration *self, rng *random) {
    const bool is_edits = self->reference == &levenshtein_reference;
    self->match = is_edits ? 0 : random_between(random, 0, 4);
    self->mismatch = random_between(random, 0, 9);
    self->gap_open = is_edits ? 0 : random_between(random, 0, 4);
    self->skip_x = random_between(random, 0, 3);
    self->skip_y = is_edits ? random_between(random, 0, 3) : self->skip_x;
    self->cutoff = random_between(random, 0, 15);
    self->free_start = !is_local(self) && random_below(random, 2);
    self->free_end = !is_local(self) && random_below(random, 2);
    const struct {
        const char *name;
        int value;
    } named[] = {{"match", self->match},           {"mismatch", self->mismatch},
                 {"substitution", self->mismatch}, {"gap_open", self->gap_open},
                 {"gap_extend", self->skip_x},     {"deletion", self->skip_x},
                 {"insertion", self->skip_y},      {"cutoff", self->cutoff},
                 {"free_start", self->free_start}, {"free_end", self->free_end}};
    param_values values = {0};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        set_param(&values, param_key(named[i].name), named[i].value);
    const param_list own = declared_params(self->reference);
    values = complete_params(&own, &values);
    assign_params(self->reference, &values);
}

static void hold_to_every_alignment(const gridpath_kernel *reference) {
    rng random = {reference->problem};
    for (size_t round = 0; round < ROUNDS; round++) {
        enumeration self = {reference, .best = INT64_MIN};
        const gridpath_pair pair = {.x = self.x, .y = self.y, .dims = 1, .type = GRIDPATH_U8};
        self.task = (gridpath_task){reference->problem, .type = GRIDPATH_PAIR, .cells = &pair,
                                    .rows = random_below(&random, LONGEST + 1)};
        self.task.cols = random_below(&random, LONGEST + 1);
        for (size_t i = 0; i < LONGEST; i++) {
            self.x[i] = (uint8_t)random_below(&random, 3);
            self.y[i] = (uint8_t)random_below(&random, 3);
        }
        draw_params(&self, &random);
        for (uint32_t i = 0; i <= self.task.rows * is_local(&self); i++) {
            for (uint32_t j = 0; j <= self.task.cols * is_local(&self); j++) {
                self.path[0] = (gridpath_position){i, j};
                extend(&self, 1, ' ', 0);
            }
        }
        gridpath_answer alone = {0}, with_path = {.path = self.path, .capacity = ROOM};
        assert_int_equal(reference->solve(&self.task, &alone, NULL), GRIDPATH_OK);
        assert_int_equal(reference->solve(&self.task, &with_path, NULL), GRIDPATH_OK);
        assert_int_equal(alone.total, as_total(&self, self.best));
        assert_int_equal(with_path.total, alone.total);
        assert_int_equal(worth_of(&self, self.path, with_path.length), alone.total);
    }
}

TEST(levenshtein_is_the_least_cost) {
    hold_to_every_alignment(&levenshtein_reference);
}

TEST(needleman_wunsch_is_the_best_global_score) {
    hold_to_every_alignment(&needleman_wunsch_reference);
}

TEST(smith_waterman_is_the_best_local_score) {
    hold_to_every_alignment(&smith_waterman_reference);
}

enum { CLASSES = 3, MOST_FRAMES = 6, MOST_LABELS = 4 };

/* The labelling is the digits of `number`. Returns its total, or NAN if it is illegal. */
static double try_labelling(const gridpath_task *task, size_t number) {
    const gridpath_pair *pair = task->cells;
    gridpath_position path[MOST_FRAMES];
    int32_t spelt[MOST_FRAMES];
    size_t count = 0;
    double total = 0;
    for (uint32_t t = 0; t < task->rows; t++, number /= CLASSES) {
        path[t] = (gridpath_position){t, (uint32_t)(number % CLASSES)};
        total += ((const double *)pair->x)[(size_t)t * CLASSES + path[t].col];
        if (path[t].col != 0 && (t == 0 || path[t].col != path[t - 1].col))
            spelt[count++] = (int32_t)path[t].col;
    }
    const bool is_legal = count == task->cols && memcmp(spelt, pair->y, count * sizeof *spelt) == 0;
    gridpath_answer scored = {.path = path, .capacity = MOST_FRAMES, .length = task->rows};
    assert_int_equal(ctc_reference.score_path(task, NULL, &scored) == NULL, is_legal);
    assert_true(!is_legal || scored.real_total == total);
    return is_legal ? total : (double)NAN;
}

TEST(ctc_is_the_best_legal_labelling) {
    rng random = {11};
    size_t with_none = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        double scores[MOST_FRAMES * CLASSES], best = -INFINITY;
        int32_t labels[MOST_LABELS];
        for (size_t i = 0; i < COUNT_OF(scores); i++)
            scores[i] = random_between(&random, -5, 1);
        for (size_t i = 0; i < MOST_LABELS; i++)
            labels[i] = random_between(&random, 1, CLASSES - 1);
        const gridpath_pair pair = {
            .x = scores, .y = labels, .dims = CLASSES, .type = GRIDPATH_F64};
        gridpath_task task = {GRIDPATH_CTC, .type = GRIDPATH_PAIR, .cells = &pair,
                              .rows = 1 + random_below(&random, MOST_FRAMES)};
        task.cols = 1 + random_below(&random, MOST_LABELS);
        for (size_t number = (size_t)lround(pow(CLASSES, (double)task.rows)); number-- > 0;)
            best = fmax(best, try_labelling(&task, number));
        gridpath_position path[MOST_FRAMES];
        gridpath_answer answer = {.path = path, .capacity = MOST_FRAMES};
        assert_int_equal(ctc_reference.solve(&task, &answer, NULL),
                         isinf(best) ? GRIDPATH_NO_PATH : GRIDPATH_OK);
        with_none += isinf(best) != 0;
        if (isinf(best))
            continue;
        assert_true(answer.real_total == best);
        assert_null(ctc_reference.score_path(&task, NULL, &answer));
        assert_true(answer.real_total == best);
    }
    assert_in_range(with_none, ROUNDS / 10, ROUNDS * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(levenshtein_is_the_least_cost),
                                       cmocka_unit_test(needleman_wunsch_is_the_best_global_score),
                                       cmocka_unit_test(smith_waterman_is_the_best_local_score),
                                       cmocka_unit_test(ctc_is_the_best_legal_labelling)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
