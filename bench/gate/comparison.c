/* Compares the times of OLD and NEW in each matchup, from fresh samples or from saved ones. */
#include "gate.h"

#include "bench/clocks.h"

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
/* A slowdown of more than this needs no interval. */
#define GROSS_RATIO 2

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
    bool is_clean = !old_first || time_batch(&timers->old, &match->old, BATCH_SECONDS, &old);
    is_clean &= time_batch(&timers->new, &match->new, BATCH_SECONDS, &new);
    is_clean &= old_first || time_batch(&timers->old, &match->old, BATCH_SECONDS, &old);
    if (!is_clean)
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
        /* Reaching an even number of rounds may take eight times as long. */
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

/* The quickest of a few batches, in a new process of NEW's file. */
static double time_briefly(const matchup *match, benchmark timed, double time_limit) {
    timer process = {.file = match->new.tested->file, .time_limit = time_limit};
    for (size_t i = 0; i < MAX_ROUNDS; i++)
        time_batch(&process, &timed, BATCH_SECONDS, &(timing){0});
    stop_timer(&process);
    return timed.quickest.wall;
}

/* Whether NEW's gain may come from a cache that `remembers_inputs` cannot prove: one that looks at
 * only a few cells, or one in a kernel whose calls are too short to time singly. */
static bool is_gain_doubtful(comparison *self, const matchup *match, double time_limit) {
    const double short_call = 2e-6, cost_of_twin = 1e-7;
    double floor = time_briefly(match, new_benchmark(NULL, match->new.work), time_limit);
    if (note_if_below_floor(&match->new, floor, &self->notes))
        return true;
    benchmark twins = new_benchmark(match->new.tested, match->new.work);
    twins.on_twins = true;
    if (match->new_cost > short_call || !match->new.work->is_from_file ||
        time_briefly(match, twins, time_limit) <
            fmax(2 * match->new_cost + cost_of_twin, match->old_cost / 2))
        return false;
    add_once(
        &self->notes,
        "%s is not called faster on %s: its calls are too short to rule out a cache of inputs; "
        "give it a larger input, or several",
        match->new.times.kernel, grid_name(&match->new.times));
    return true;
}

/* Too few rounds kept the CPU. That still shows a gross slowdown: OLD needs at most the wall time
 * of its quickest batch, and NEW's CPU time does not include the time that it lost. */
static void judge_without_samples(matchup *match, double threshold) {
    match->old_cost = match->old.quickest.wall;
    match->new_cost = undisturbed_seconds(match->new.quickest);
    if (match->new_cost > (GROSS_RATIO + threshold) * match->old_cost) {
        match->ratio = (interval){0, match->new_cost / match->old_cost, INFINITY};
        match->verdict = CHANGE_SLOWER;
        return;
    }
    const char *of_new = slowness(&match->new), *of_old = slowness(&match->old);
    match->too_busy = true;
    match->too_slow = of_new || of_old;
    match->remark = match->too_slow
                        ? format("%s is %s", of_new ? "NEW" : "OLD", of_new ? of_new : of_old)
                        : TOO_BUSY_REMARK;
}

/* Updates the verdicts, and returns how many are still open. */
static size_t look(observations *all, size_t count, double threshold, bool is_late) {
    size_t open = 0;
    for (observations *each = all; each < all + count; each++) {
        matchup *match = each->match;
        if (each->settled)
            continue;
        if (each->ratios.count < FIRST_LOOK && each->misses > each->ratios.count) {
            each->settled = is_late && each->misses >= 4;
            if (each->settled)
                judge_without_samples(match, threshold);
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

/* A coarse clock's longer batches get the time for a look or two on top. */
static double default_seconds(size_t matches) {
    enum { BATCHES_PER_PROCESS = 6 };
    return fmin(5 + 2 * (double)matches, 60) +
           2 * FIRST_LOOK * BATCHES_PER_PROCESS * shortest_batch_seconds() * (double)matches;
}

/* Samples the matchups that are timed on twins, or else those that are not. */
static void sample(comparison *self, bool on_twins, double seconds, double time_limit,
                   uint64_t seed) {
    LIST_OF(observations) all = {0};
    for (size_t i = 0; i < self->matches.count; i++)
        if (!self->matches.items[i].remark && self->matches.items[i].new.on_twins == on_twins)
            APPEND(&all, (observations){.match = &self->matches.items[i]});
    double deadline = seconds_now() + (seconds >= 0 ? seconds : default_seconds(all.count));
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
    for (size_t i = 0; i < all.count; i++)
        free(all.items[i].ratios.items);
    free(all.items);
}

/* The samples of a kernel that remembers say nothing of its work, so both sides start again. */
static void check_for_remembering(comparison *self, matchup *match, double time_limit) {
    match->new_remembers = remembers_inputs(&match->new, time_limit);
    bool remembers = match->new_remembers || remembers_inputs(&match->old, time_limit);
    if (match->old.failure || match->new.failure)
        give_up(match);
    if (match->remark || !remembers)
        return;
    const benchmark *side = match->new_remembers ? &match->new : &match->old;
    add_once(&self->notes,
             "%s's %s " REMEMBERS_REMARK
             ", so both sides were timed on grids that they had never seen%s",
             match->new_remembers ? "NEW" : "OLD", side->times.kernel,
             match->new_remembers ? ", and NEW cannot be called faster" : "");
    move_to_twins(&match->old);
    move_to_twins(&match->new);
}

void compare_times(comparison *self, double seconds, double time_limit, uint64_t seed) {
    sample(self, false, seconds, time_limit, seed);
    FOR_EACH (match, &self->matches)
        if (!match->remark)
            check_for_remembering(self, match, time_limit);
    sample(self, true, seconds, time_limit, seed);
    FOR_EACH (match, &self->matches) {
        /* Twins are nearly the same grids, so NEW may still gain from what it remembers. */
        match->is_withheld = !match->remark && match->verdict == CHANGE_FASTER &&
                             (match->new_remembers || is_gain_doubtful(self, match, time_limit));
        if (match->is_withheld)
            match->verdict = CHANGE_UNSURE;
    }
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
               (GROSS_RATIO + threshold) * time_quantile(&match->old.times, 0.75);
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
