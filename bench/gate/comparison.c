/* Times the OLD and NEW kernels of `compare` in alternation, until each pair has a verdict. A batch
 * is a run of calls timed as one sample, and a round is one batch of each kernel. */
#include "gate.h"

#include "bench/clocks.h"

#include <math.h>

/* A pair's samples are tested for a verdict up to LOOKS times as they accumulate. Each test may
 * err, so the allowed chance of error (ALPHA) is shared among all the tests of all the pairs. */
#define LOOKS 8
enum { FIRST_LOOK = 16, MAX_ROUNDS = 10, MAX_TRIES = 4 * MAX_ROUNDS };
#define BATCH_SECONDS 0.0005
#define SECONDS_PER_SIDE 0.008

/* Times one batch of calls on OLD and one on NEW. Returns false, and keeps neither sample, if
 * either batch was preempted or failed. */
static bool time_round(matchup *match, bool old_first, double *ratio) {
    timing old = {0}, new = {0};
    bool is_clean = !old_first || time_batch(&match->old, BATCH_SECONDS, &old);
    is_clean &= time_batch(&match->new, BATCH_SECONDS, &new);
    is_clean &= old_first || time_batch(&match->old, BATCH_SECONDS, &old);
    if (!is_clean)
        return false;
    /* Give both sides the same number of calls if possible, so that the timer's overhead weighs
     * equally on both. */
    if (match->old.calls <= 2 * match->new.calls && match->new.calls <= 2 * match->old.calls)
        match->old.calls = match->new.calls;
    APPEND(&match->old.times.samples, old);
    APPEND(&match->new.times.samples, new);
    *ratio = new.wall / old.wall;
    return true;
}

/* Marks the pair as unmeasured, because other programs interrupted too many of its timings.
 * `of_new` and `of_old` explain that NEW or OLD is too slow to time without interruption, or are
 * NULL. If both are NULL, the report blames a busy machine. */
static void mark_interrupted(comparison *self, matchup *match, const char *of_new,
                             const char *of_old) {
    match->gap = GAP_UNMEASURED;
    match->remark = of_new   ? format("NEW is %s", of_new)
                    : of_old ? format("OLD is %s", of_old)
                             : "the machine is too busy to time it";
    add_once(&self->notes, "%s",
             of_new || of_old
                 ? "--instructions needs no clock, and so can compare slow kernels too"
                 : "too few batches kept the CPU; try a quieter machine, a smaller --size, or "
                   "--instructions");
}

/* If either kernel failed while it was timed, records why in `match->gap`. Returns whether the pair
 * has to be left uncompared. */
static bool gives_up(comparison *self, matchup *match) {
    const bool is_new = match->new.failure;
    const verdict *failure = is_new ? match->new.failure : match->old.failure;
    if (failure && failure->kind == TOO_BUSY) {
        mark_interrupted(self, match, NULL, NULL);
    } else if (failure) {
        match->gap = !is_new ? GAP_NO_BASELINE : failure->declined ? GAP_GONE : GAP_OTHER;
        match->remark = format("%s%s: %s while timed", match->gap == GAP_GONE ? "gone; " : "",
                               is_new ? "NEW" : "OLD",
                               is_fault(failure->kind) ? fault_name(failure->kind) : "declined");
    }
    return match->gap;
}

/* Times several rounds in the current timer processes, and appends their median NEW/OLD ratio to
 * `match->ratios`. If every round was preempted, it adds one to `match->misses`. */
static void observe(comparison *self, matchup *match, rng *random) {
    double ratios[MAX_ROUNDS];
    size_t rounds = 0;
    /* OLD and NEW take turns to go first, so that the order favours neither. */
    bool starts_with_old = random_below(random, 2);
    for (size_t tries = 0; rounds < MAX_ROUNDS && tries < MAX_TRIES; tries++) {
        double spent = (double)tries * batch_seconds(&match->new);
        /* Stop once NEW has been timed for about SECONDS_PER_SIDE. Allow eight times as long if OLD
         * and NEW have not yet gone first equally often, or if no round has succeeded. */
        if (tries >= 2 && (rounds && rounds % 2 == 0 ? spent : spent / 8) > SECONDS_PER_SIDE)
            break;
        rounds += time_round(match, starts_with_old == rounds % 2, &ratios[rounds]);
        match->is_open = !gives_up(self, match);
        if (!match->is_open)
            return;
    }
    match->misses += !rounds;
    if (rounds)
        APPEND(&match->ratios, quantile(ratios, rounds, 0.5));
}

/* Returns the time per call of the fastest of a few batches, run in a new process. */
static double time_briefly(benchmark timed) {
    for (size_t i = 0; i < MAX_ROUNDS; i++)
        time_batch(&timed, BATCH_SECONDS, &(timing){0});
    stop_timers();
    return timed.quickest.wall;
}

/* Returns whether NEW's speed-up may come from cached answers. The usual test for that,
 * `remembers_inputs`, can miss a cache whose key is only a few cells, or a cache in a kernel whose
 * calls are very short. */
static bool is_gain_doubtful(comparison *self, const matchup *match) {
    const double short_call = 2e-6, cost_of_twin = 1e-7;
    if (note_if_below_floor(&match->new, time_briefly(read_floor_beside(&match->new)),
                            &self->notes))
        return true;
    benchmark twins = new_benchmark(match->new.tested, match->new.work);
    twins.on_twins = true;
    if (match->new_cost > short_call || !match->new.work->is_from_file ||
        time_briefly(twins) < fmax(2 * match->new_cost + cost_of_twin, match->old_cost / 2))
        return false;
    add_once(
        &self->notes,
        "%s is not called faster on %s: its calls are too short to rule out a cache of inputs; "
        "give it a larger input, or several",
        match->new.times.kernel, grid_name(&match->new.times));
    return true;
}

/* Judges a pair whose rounds were mostly preempted: NEW is either grossly slower, or unmeasured. It
 * compares OLD's best wall time with NEW's best CPU time, so preemption can only favour NEW. */
static void judge_without_samples(comparison *self, matchup *match) {
    match->old_cost = match->old.quickest.wall;
    match->new_cost = undisturbed_seconds(match->new.quickest);
    match->ratio = (interval){0, match->new_cost / match->old_cost, INFINITY};
    if (match->ratio.middle > GROSS_RATIO + self->threshold)
        match->verdict = CHANGE_SLOWER;
    else
        mark_interrupted(self, match, slowness(&match->new), slowness(&match->old));
}

/* Updates the pair's verdict from its samples so far, and decides whether it needs more. `count` is
 * the number of pairs being sampled. `is_late` says that sampling should end, because the time is
 * up or the timing processes have been restarted the maximum number of times. */
static void look(comparison *self, matchup *match, size_t count, bool is_late) {
    if (match->ratios.count < FIRST_LOOK && match->misses > match->ratios.count) {
        match->is_open = !is_late || match->misses < 4;
        if (!match->is_open)
            judge_without_samples(self, match);
        return;
    }
    match->ratio =
        median_interval(match->ratios.items, match->ratios.count, ALPHA / LOOKS / (double)count);
    match->verdict = classify(match->ratio, self->threshold);
    match->old_cost = time_quantile(&match->old.times, 0.5);
    match->new_cost = time_quantile(&match->new.times, 0.5);
    /* Keep sampling past the deadline if NEW looks slower but has too few samples for a confidence
     * interval. Otherwise a very slow kernel would get the verdict "unsure", and pass. */
    bool lacks_samples = isinf(match->ratio.high) && match->ratio.middle > 1 + self->threshold;
    match->is_open = is_late ? lacks_samples : !is_settled(match->ratio, self->threshold);
}

/* Returns the default time budget. A coarse clock needs longer batches, and so gets extra time. */
static double default_seconds(size_t matches) {
    enum { BATCHES_PER_PROCESS = 6 };
    return fmin(5 + 2 * (double)matches, 60) +
           2 * FIRST_LOOK * BATCHES_PER_PROCESS * shortest_batch_seconds() * (double)matches;
}

static size_t count_open(const comparison *self) {
    size_t count = 0;
    FOR_EACH (match, &self->matches)
        count += match->is_open;
    return count;
}

/* Takes samples until every pair of kernels has a verdict, or the time is up. */
static void sample(comparison *self, double seconds, uint64_t seed) {
    size_t count = count_open(self), next_look = FIRST_LOOK;
    double deadline = seconds_now() + (seconds >= 0 ? seconds : default_seconds(count));
    rng random = {seed};
    for (size_t processes = 1; count_open(self) > 0; processes++) {
        progress("comparing: %zu of %zu open, %.0f s left", count_open(self), count,
                 fmax(deadline - seconds_now(), 0));
        FOR_EACH (match, &self->matches)
            if (match->is_open)
                observe(self, match, &random);
        stop_timers();
        bool is_late = seconds_now() > deadline || processes >= FIRST_LOOK << (LOOKS - 1);
        FOR_EACH (match, &self->matches)
            if (match->is_open && (processes == next_look || is_late))
                look(self, match, count, is_late);
        next_look *= processes == next_look ? 2 : 1;
    }
    end_progress();
}

/* Tests whether either kernel caches its answers. If one does, discards the samples of both, and
 * switches both to grids that never repeat. */
static void check_for_remembering(comparison *self, matchup *match) {
    match->new_remembers = remembers_inputs(&match->new);
    bool remembers = match->new_remembers || remembers_inputs(&match->old);
    if (gives_up(self, match) || !remembers)
        return;
    const benchmark *side = match->new_remembers ? &match->new : &match->old;
    add_once(&self->notes,
             "%s's %s " REMEMBERS_REMARK
             ", so both sides were timed on grids that they had never seen%s",
             match->new_remembers ? "NEW" : "OLD", side->times.kernel,
             match->new_remembers ? ", and NEW cannot be called faster" : "");
    move_to_twins(&match->old);
    move_to_twins(&match->new);
    match->ratios.count = match->misses = 0;
    match->is_open = true;
}

void compare_times(comparison *self, double seconds, uint64_t seed) {
    FOR_EACH (match, &self->matches)
        match->is_open = !match->gap;
    sample(self, seconds, seed);
    FOR_EACH (match, &self->matches)
        if (!match->gap)
            check_for_remembering(self, match);
    sample(self, seconds, seed);
    FOR_EACH (match, &self->matches) {
        /* Withhold "faster" if NEW may cache answers. Even the non-repeating grids differ in only a
         * few cells, so a cache could still help. */
        match->is_withheld = !match->gap && match->verdict == CHANGE_FASTER &&
                             (match->new_remembers || is_gain_doubtful(self, match));
        if (match->is_withheld)
            match->verdict = CHANGE_UNSURE;
    }
}
