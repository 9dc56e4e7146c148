/* Compares the times of OLD and NEW in each matchup, from fresh samples or from saved ones. */
#include "gate.h"

#include <math.h>
#include <stdlib.h>

/* ALPHA is the chance that any interval misses its true ratio. It is divided among the matchups and
 * the looks, which are the points at which we test the samples so far. */
#define ALPHA 0.01
#define LOOKS 8
enum { FIRST_LOOK = 16, MAX_ROUNDS = 10, MAX_TRIES = 4 * MAX_ROUNDS };
#define TOO_BUSY_REMARK "the machine is too busy to time it"
#define BATCH_SECONDS 0.0005
#define SECONDS_PER_SIDE 0.008

/* The time ratios of one matchup. Rounds in the same two processes are not independent, so each
 * fresh start of the two timers gives just one observation. */
typedef struct {
    matchup *match;
    LIST_OF(double) ratios;
    size_t misses; /* processes in which every round lost the CPU */
    bool settled;
} observations;

typedef struct {
    timer old, new;
} both_timers;

/* Times one batch of each side. Returns false, and keeps neither sample, if either batch lost the
 * CPU or failed. */
static bool time_round(both_timers *timers, matchup *match, bool old_first, double *ratio) {
    timing old = {0}, new = {0};
    if ((old_first && !time_batch(&timers->old, &match->old, BATCH_SECONDS, &old)) ||
        !time_batch(&timers->new, &match->new, BATCH_SECONDS, &new) ||
        (!old_first && !time_batch(&timers->old, &match->old, BATCH_SECONDS, &old)))
        return false;
    /* Batches of unequal length would carry unequal shares of the timer's own cost. */
    if (match->old.calls <= 2 * match->new.calls && match->new.calls <= 2 * match->old.calls)
        match->old.calls = match->new.calls;
    APPEND(&match->old.times.samples, old);
    APPEND(&match->new.times.samples, new);
    *ratio = new.wall / old.wall;
    return true;
}

static void give_up(matchup *match) {
    const benchmark *failed = match->new.failure ? &match->new : &match->old;
    bool is_new = failed == &match->new;
    match->too_busy = failed->failure->kind == TOO_BUSY;
    match->gone = is_new && failed->failure->declined;
    match->has_no_baseline = !is_new && !match->too_busy;
    match->remark =
        match->too_busy
            ? TOO_BUSY_REMARK
            : format("%s%s: %s while timed", match->gone ? "gone; " : "", is_new ? "NEW" : "OLD",
                     has_fault(failed) ? fault_name(failed->failure->kind) : "declined");
}

static void observe(both_timers *timers, observations *self, rng *random) {
    matchup *match = self->match;
    double ratios[MAX_ROUNDS];
    size_t rounds = 0;
    /* Each order comes once in every two rounds, so that going second is no advantage. */
    bool starts_with_old = random_below(random, 2);
    for (size_t tries = 0; rounds < MAX_ROUNDS && tries < MAX_TRIES; tries++) {
        double spent = (double)tries * batch_seconds(&match->new);
        if (tries >= 2 && (rounds && rounds % 2 == 0 ? spent : spent / 8) > SECONDS_PER_SIDE)
            break;
        rounds += time_round(timers, match, starts_with_old == rounds % 2, &ratios[rounds]);
        if (match->old.failure || match->new.failure) {
            give_up(match);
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
    both_timers timers = {{.file = all->match->old.tested->file, .time_limit = time_limit},
                          {.file = all->match->new.tested->file, .time_limit = time_limit}};
    for (observations *each = all; each < all + count; each++)
        if (!each->settled)
            observe(&timers, each, random);
    stop_timer(&timers.old);
    stop_timer(&timers.new);
}

static void check_against_floor(comparison *self, const matchup *match, double time_limit) {
    timer floor_timer = {.file = match->new.tested->file, .time_limit = time_limit};
    benchmark floor = new_benchmark(NULL, match->new.work);
    timing sample;
    for (size_t i = 0; i < MAX_ROUNDS; i++)
        if (time_batch(&floor_timer, &floor, BATCH_SECONDS, &sample))
            APPEND(&floor.times.samples, sample);
    stop_timer(&floor_timer);
    note_if_below_floor(&match->new, &floor.times, &self->notes);
    free(floor.times.samples.items);
}

/* Updates the verdicts, and returns how many are still open. */
static size_t look(observations *all, size_t count, double threshold, bool is_late) {
    size_t open = 0;
    for (observations *each = all; each < all + count; each++) {
        matchup *match = each->match;
        if (each->settled)
            continue;
        if (each->ratios.count < FIRST_LOOK && each->misses > each->ratios.count) {
            each->settled = match->too_busy = is_late && each->misses >= 4;
            match->remark = match->too_busy ? TOO_BUSY_REMARK : NULL;
            open += !each->settled;
            continue;
        }
        match->ratio =
            median_interval(each->ratios.items, each->ratios.count, ALPHA / LOOKS / (double)count);
        match->verdict = classify(match->ratio, threshold);
        match->old_cost = time_quantile(&match->old.times, 0.5);
        match->new_cost = time_quantile(&match->new.times, 0.5);
        /* A kernel must not pass by being too slow to give enough samples in time. */
        bool lacks_samples = isinf(match->ratio.high) && match->ratio.middle > 1 + threshold;
        each->settled = is_late ? !lacks_samples : is_settled(match->ratio, threshold);
        open += !each->settled;
    }
    return open;
}

void compare_times(comparison *self, double seconds, double time_limit, uint64_t seed) {
    LIST_OF(observations) all = {0};
    for (size_t i = 0; i < self->matches.count; i++)
        if (!self->matches.items[i].remark)
            APPEND(&all, (observations){.match = &self->matches.items[i]});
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
    FOR_EACH (match, &self->matches)
        if (!match->remark && match->verdict == CHANGE_FASTER)
            check_against_floor(self, match, time_limit);
    for (size_t i = 0; i < all.count; i++)
        free(all.items[i].ratios.items);
    free(all.items);
}

/* An interval for the median of saved samples. With many matchups, each one's share of ALPHA could
 * be too small to give any interval, so from ten samples on it is never wider than their
 * extremes. */
static interval saved_median(const sample_set *times, size_t matches) {
    double alpha = ALPHA / 2 / (double)matches, samples = (double)times->samples.count;
    return median_time(times, samples >= 10 ? fmax(alpha, 2.01 / exp2(samples)) : alpha);
}

/* The lower quartile of the new samples is over twice the upper quartile of the old. */
static bool is_grossly_slower(const matchup *match, double threshold) {
    return smaller(match->old.times.samples.count, match->new.times.samples.count) >= 3 &&
           time_quantile(&match->new.times, 0.25) >
               (2 + threshold) * time_quantile(&match->old.times, 0.75);
}

void judge_saved(matchup *match, double threshold, size_t matches) {
    interval old = saved_median(&match->old.times, matches),
             new = saved_median(&match->new.times, matches);
    match->old_cost = old.middle;
    match->new_cost = new.middle;
    match->ratio = ratio_of(new, old);
    match->verdict =
        is_grossly_slower(match, threshold) ? CHANGE_SLOWER : classify(match->ratio, threshold);
}

void free_comparison(comparison *self) {
    for (size_t i = 0; i < self->matches.count; i++) {
        free(self->matches.items[i].old.times.samples.items);
        free(self->matches.items[i].new.times.samples.items);
    }
    free(self->matches.items);
    free(self->notes.items);
}
