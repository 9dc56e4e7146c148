#include "comparison.h"

#include <math.h>
#include <stdlib.h>

/* The chance of any interval missing, which is shared out among the pairs and the looks. */
#define ALPHA 0.01
#define LOOKS 8
enum { FIRST_LOOK = 16, MAX_ROUNDS = 10, MAX_TRIES = 4 * MAX_ROUNDS };
#define TOO_BUSY_REMARK "the machine is too busy to time it"
#define BATCH_SECONDS 0.0005
#define SECONDS_PER_SIDE 0.008

/* Rounds within two processes share their luck, so each pair of processes counts as one
 * observation. */
typedef struct {
    pairing *pair;
    LIST_OF(double) ratios;
    size_t misses; /* processes in which every round lost the CPU */
    bool settled;
} observations;

typedef struct {
    timer old, new;
} timer_pair;

/* False, keeping neither sample, if either batch lost the CPU or failed. */
static bool time_round(timer_pair *timers, pairing *pair, bool old_first, double *ratio) {
    timing old = {0}, new = {0};
    if ((old_first && !time_batch(&timers->old, &pair->old, BATCH_SECONDS, &old)) ||
        !time_batch(&timers->new, &pair->new, BATCH_SECONDS, &new) ||
        (!old_first && !time_batch(&timers->old, &pair->old, BATCH_SECONDS, &old)))
        return false;
    /* Batches of unequal length would carry unequal shares of the timer's own cost. */
    if (pair->old.calls <= 2 * pair->new.calls && pair->new.calls <= 2 * pair->old.calls)
        pair->old.calls = pair->new.calls;
    APPEND(&pair->old.times.samples, old);
    APPEND(&pair->new.times.samples, new);
    *ratio = new.real / old.real;
    return true;
}

static void give_up(pairing *pair) {
    const benchmark *failed = pair->new.failure ? &pair->new : &pair->old;
    bool is_new = failed == &pair->new;
    pair->too_busy = failed->failure->too_busy;
    pair->gone = is_new && failed->failure->declined;
    pair->has_no_baseline = !is_new && !pair->too_busy;
    pair->remark =
        pair->too_busy
            ? TOO_BUSY_REMARK
            : format("%s%s: %s while timed", pair->gone ? "gone; " : "", is_new ? "NEW" : "OLD",
                     has_fault(failed) ? fault_name(failed->failure->kind) : "declined");
}

static void observe(timer_pair *timers, observations *self, rng *random) {
    pairing *pair = self->pair;
    double ratios[MAX_ROUNDS];
    size_t rounds = 0;
    /* Each order comes once in every two rounds, so that going second is no advantage. */
    bool starts_with_old = random_below(random, 2);
    for (size_t tries = 0; rounds < MAX_ROUNDS && tries < MAX_TRIES; tries++) {
        double spent = (double)tries * batch_seconds(&pair->new);
        if (tries >= 2 && (rounds && rounds % 2 == 0 ? spent : spent / 8) > SECONDS_PER_SIDE)
            break;
        rounds += time_round(timers, pair, starts_with_old == rounds % 2, &ratios[rounds]);
        if (pair->old.failure || pair->new.failure) {
            give_up(pair);
            self->settled = true;
            return;
        }
    }
    self->misses += !rounds;
    if (rounds)
        APPEND(&self->ratios, quantile(ratios, rounds, 0.5));
}

static void observe_in_new_processes(observations *all, size_t count, double time_limit,
                                     rng *random) {
    timer_pair timers = {{.file = all->pair->old.tested->file, .time_limit = time_limit},
                         {.file = all->pair->new.tested->file, .time_limit = time_limit}};
    for (observations *each = all; each < all + count; each++)
        if (!each->settled)
            observe(&timers, each, random);
    stop_timer(&timers.old);
    stop_timer(&timers.new);
}

static void check_against_floor(comparison *self, const pairing *pair, double time_limit) {
    timer floor_timer = {.file = pair->new.tested->file, .time_limit = time_limit};
    benchmark floor = new_benchmark(NULL, pair->new.work);
    timing sample;
    for (size_t i = 0; i < MAX_ROUNDS; i++)
        if (time_batch(&floor_timer, &floor, BATCH_SECONDS, &sample))
            APPEND(&floor.times.samples, sample);
    stop_timer(&floor_timer);
    if (floor_warning(&pair->new, &floor.times))
        APPEND(&self->notes, floor_warning(&pair->new, &floor.times));
    free(floor.times.samples.items);
}

/* Updates the verdicts, and returns how many are still open. */
static size_t look(observations *all, size_t count, double threshold, bool is_late) {
    size_t open = 0;
    for (observations *each = all; each < all + count; each++) {
        pairing *pair = each->pair;
        if (each->settled)
            continue;
        if (each->ratios.count < FIRST_LOOK && each->misses > each->ratios.count) {
            each->settled = pair->too_busy = is_late && each->misses >= 4;
            pair->remark = pair->too_busy ? TOO_BUSY_REMARK : NULL;
            open += !each->settled;
            continue;
        }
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
        observe_in_new_processes(all.items, all.count, time_limit, &random);
        bool is_late = seconds_now() > deadline || processes >= FIRST_LOOK << (LOOKS - 1);
        if (processes == next_look || is_late) {
            open = look(all.items, all.count, self->threshold, is_late);
            next_look *= 2;
        }
    }
    end_progress();
    FOR_EACH (pair, &self->pairs)
        if (!pair->remark && pair->verdict == CHANGE_FASTER)
            check_against_floor(self, pair, time_limit);
    for (size_t i = 0; i < all.count; i++)
        free(all.items[i].ratios.items);
    free(all.items);
}

/* However many pairs share the chance of a miss, the extremes of ten samples are an interval. */
static interval saved_median(const series *times, size_t pairs) {
    double alpha = ALPHA / 2 / (double)pairs, samples = (double)times->samples.count;
    return series_median(times, samples >= 10 ? fmax(alpha, 2.01 / exp2(samples)) : alpha);
}

/* The lower quartile of the new samples is over twice the upper quartile of the old. */
static bool is_grossly_slower(const pairing *pair, double threshold) {
    return smaller(pair->old.times.samples.count, pair->new.times.samples.count) >= 3 &&
           series_quantile(&pair->new.times, 0.25) >
               (2 + threshold) * series_quantile(&pair->old.times, 0.75);
}

void judge_saved(pairing *pair, double threshold, size_t pairs) {
    interval old = saved_median(&pair->old.times, pairs),
             new = saved_median(&pair->new.times, pairs);
    pair->old_cost = old.middle;
    pair->new_cost = new.middle;
    pair->ratio = ratio_of(new, old);
    pair->verdict =
        is_grossly_slower(pair, threshold) ? CHANGE_SLOWER : classify(pair->ratio, threshold);
}

void free_comparison(comparison *self) {
    for (size_t i = 0; i < self->pairs.count; i++) {
        free(self->pairs.items[i].old.times.samples.items);
        free(self->pairs.items[i].new.times.samples.items);
    }
    free(self->pairs.items);
    free(self->notes.items);
}
