#include "comparison.h"

#include <math.h>
#include <stdlib.h>

/* The chance of any interval missing, which is shared out among the pairs and the looks. */
#define ALPHA 0.01
enum { FIRST_LOOK = 16, LOOKS = 8, MAX_ROUNDS = 10 };
#define BATCH_SECONDS 0.0005
#define SECONDS_PER_SIDE 0.008

/* Rounds within a process share its luck, so each process counts as one observation. */
typedef struct {
    pairing *pair;
    LIST_OF(double) ratios;
    bool settled;
} observations;

static bool time_round(runner *timer, pairing *pair, bool old_first, double *ratio) {
    contender *first = old_first ? &pair->old : &pair->new,
              *second = old_first ? &pair->new : &pair->old;
    if (!time_batch(timer, first, BATCH_SECONDS) || !time_batch(timer, second, BATCH_SECONDS))
        return false;
    /* Batches of unequal length would carry unequal shares of the timer's own cost. */
    if (pair->old.iterations < 2 * pair->new.iterations &&
        pair->new.iterations < 2 * pair->old.iterations)
        pair->old.iterations = pair->new.iterations;
    const series *old = &pair->old.times, *new = &pair->new.times;
    *ratio = new->samples.items[new->samples.count - 1].real /
             old->samples.items[old->samples.count - 1].real;
    return true;
}

static void observe(runner *timer, observations *self, rng *random) {
    pairing *pair = self->pair;
    double ratios[MAX_ROUNDS];
    size_t rounds = 0;
    /* Each order comes once in every two rounds, so that going second is no advantage. */
    for (bool old_first = false; rounds < MAX_ROUNDS; rounds++) {
        if (rounds >= 2 && rounds % 2 == 0 && (double)rounds * pair->new.seconds > SECONDS_PER_SIDE)
            break;
        old_first = rounds % 2 ? !old_first : random_below(random, 2);
        if (!time_round(timer, pair, old_first, &ratios[rounds])) {
            pair->remark = pair->new.failed ? "failed while timed" : "OLD failed while timed";
            self->settled = true;
            return;
        }
    }
    APPEND(&self->ratios, quantile(ratios, rounds, 0.5));
}

static void observe_in_new_process(observations *all, size_t count, double time_limit,
                                   rng *random) {
    source *files[] = {all->pair->old.subject->file, all->pair->new.subject->file,
                       all->pair->old.subject->file};
    runner timer = {.host = HOST_TIMER,
                    .files = files + random_below(random, 2),
                    .file_count = 2,
                    .time_limit = time_limit};
    const workload *placed = NULL;
    for (observations *each = all; each < all + count; each++) {
        if (each->settled)
            continue;
        if (placed != each->pair->new.work)
            runner_place(&timer, each->pair->new.subject, &each->pair->new.work->input);
        placed = each->pair->new.work;
        observe(&timer, each, random);
    }
    runner_stop(&timer);
}

/* Updates the verdicts, and returns how many are still open. */
static size_t look(observations *all, size_t count, double threshold, bool is_late) {
    size_t open = 0;
    for (observations *each = all; each < all + count; each++) {
        pairing *pair = each->pair;
        if (each->settled)
            continue;
        pair->ratio =
            median_interval(each->ratios.items, each->ratios.count, ALPHA / LOOKS / (double)count);
        pair->verdict = classify(pair->ratio, threshold);
        pair->old_cost = series_quantile(&pair->old.times, 0.5);
        pair->new_cost = series_quantile(&pair->new.times, 0.5);
        /* A kernel must not pass by being too slow to give enough samples in time. */
        bool lacks_samples = isinf(pair->ratio.high) && pair->ratio.middle > 1 + threshold;
        each->settled = is_late ? !lacks_samples : is_settled(pair->ratio, threshold);
        open += !each->settled;
    }
    return open;
}

void compare_times(comparison *self, double seconds, double time_limit, uint64_t seed) {
    LIST_OF(observations) all = {0};
    for (size_t i = 0; i < self->pairs.count; i++)
        if (!self->pairs.items[i].remark)
            APPEND(&all, (observations){.pair = &self->pairs.items[i]});
    double deadline =
        seconds_now() + (seconds >= 0 ? seconds : fmin(5 + 2 * (double)all.count, 60));
    rng random = {seed};
    size_t open = all.count, next_look = FIRST_LOOK;
    for (size_t processes = 1; open > 0; processes++) {
        progress("comparing: %zu of %zu open, %.0f s left", open, all.count,
                 fmax(deadline - seconds_now(), 0));
        observe_in_new_process(all.items, all.count, time_limit, &random);
        bool is_late = seconds_now() > deadline || processes >= FIRST_LOOK << (LOOKS - 1);
        if (processes == next_look || is_late) {
            open = look(all.items, all.count, self->threshold, is_late);
            next_look *= 2;
        }
    }
    end_progress();
    for (size_t i = 0; i < all.count; i++)
        free(all.items[i].ratios.items);
    free(all.items);
}

void judge_saved(pairing *pair, double threshold, size_t pairs) {
    double alpha = ALPHA / 2 / (double)pairs;
    interval old = series_median(&pair->old.times, alpha),
             new = series_median(&pair->new.times, alpha);
    pair->old_cost = old.middle;
    pair->new_cost = new.middle;
    pair->ratio = ratio_of(new, old);
    pair->verdict = classify(pair->ratio, threshold);
}

void free_comparison(comparison *self) {
    for (size_t i = 0; i < self->pairs.count; i++) {
        free(self->pairs.items[i].old.times.samples.items);
        free(self->pairs.items[i].new.times.samples.items);
    }
    free(self->pairs.items);
    free(self->notes.items);
}
