/* Chooses how to shrink each kind of failure, and checks that the shrunk input fails reliably. */
#include "shrink.h"

#include "passes.h"
#include "reshape.h"

#define TIMEOUT_SECONDS 4
#define PROGRAM_SECONDS 20

/* An input shrunk for a timeout must run for this many times the limit, so that it also times out
 * on a faster machine. */
#define TIME_MARGIN 3

static void go_back_to(shrinker *self, const trial *original) {
    trial_free(self->best);
    *self->best = trial_copy(original);
}

/* Makes each side of the input's last grid about a quarter longer. Returns false if that gives no
 * larger grid that the tested code accepts. */
static bool grow(shrinker *self) {
    grid *last = &self->best->items[self->best->count - 1].cells, edge = *last;
    shape size = {edge.rows + (edge.rows + 2) / 4, edge.cols + (edge.cols + 2) / 4};
    *last = cropped(&edge, domain_fit(&self->tested->domain, size), false);
    kind_of(last)->mend(&self->tested->domain, last);
    grid_free(&edge);
    return domain_has(&self->tested->domain, last) && cell_count(last) > cell_count(&edge);
}

static repeats measure_rate(shrinker *self, const trial *input) {
    return repeat_trial(self->tested, input, self->outcome->kind, (repeat_limits){2000, 40, 1});
}

/* If the last call fails intermittently by itself, drops the earlier calls and returns true.
 * Earlier calls can seem necessary for a data race only because they give it more chances to
 * occur. */
static bool last_call_fails_at_random(shrinker *self) {
    trial last = {&self->best->items[self->best->count - 1], 1};
    repeats seen = measure_rate(self, &last);
    if (seen.rate.failures < 2 || seen.is_regular)
        return false;
    last = trial_copy(&last);
    trial_free(self->best);
    *self->best = last;
    *self->outcome = seen.failure;
    self->outcome->rate = seen.rate;
    return true;
}

/* Shrinks a timeout under a much shorter time limit, which is quick and still catches an endless
 * loop. If the code is merely slow, the grid is then grown until it runs well past the real
 * limit. */
static void shrink_timeout(shrinker *self, const trial *original) {
    const verdict first = *self->outcome;
    double limit = self->tested->time_limit;
    self->tested->time_limit = limit / 20;
    /* Do not shrink an intermittent hang: each smaller input would need many slow runs. */
    if (first.rate.runs || (self->tested->kernel && last_call_fails_at_random(self))) {
        memcpy(self->outcome->detail, first.detail, sizeof first.detail);
        self->tested->time_limit = limit;
        return;
    }
    shrink_for(self, TIMEOUT_SECONDS, false);

    self->tested->time_limit = limit * TIME_MARGIN;
    for (double deadline = work_seconds_now() + TIMEOUT_SECONDS + 4 * TIME_MARGIN * limit;;) {
        verdict outcome = try_trial(self->tested, self->best);
        if (outcome.kind == first.kind)
            break;
        if (outcome.kind != NO_FAULT || poll_interrupt() || work_seconds_now() > deadline ||
            trial_work(self->best) > larger(trial_work(original), 1 << 20) || !grow(self)) {
            go_back_to(self, original);
            break;
        }
    }
    self->tested->time_limit = limit;
    *self->outcome = first;
    self->outcome->call = self->best->count - 1;
}

static bool fails_every_time(shrinker *self, fault kind) {
    repeats seen = repeat_trial(self->tested, self->best, kind, (repeat_limits){40, 40, 0.3});
    if (seen.rate.failures)
        *self->outcome = seen.failure;
    return seen.rate.failures == seen.rate.runs;
}

/* Returns whether the fault may come from running out of stack or memory. The input size at which
 * that happens varies from run to run. */
static bool has_moving_edge(fault kind) {
    return kind == FAULT_STACK_OVERFLOW || kind == FAULT_CRASH || kind == FAULT_RE ||
           kind == FAULT_MLE;
}

static bool steps_back_from_edge(shrinker *self, const trial *original, fault kind) {
    trial shrunk = trial_copy(self->best);
    bool is_reliable = grow(self) && fails_every_time(self, kind);
    if (!is_reliable) {
        go_back_to(self, original);
        is_reliable = fails_every_time(self, kind);
    }
    if (!is_reliable)
        go_back_to(self, &shrunk);
    trial_free(&shrunk);
    return is_reliable;
}

/* Measures and records how often an intermittent failure occurs. Shrinking drifts toward inputs
 * that fail rarely, so this goes back to the original input if the shrunk input hardly ever
 * fails. */
static void record_rate(shrinker *self, const trial *original, const verdict *first) {
    repeats seen = measure_rate(self, self->best);
    if (seen.rate.failures < 2) {
        go_back_to(self, original);
        seen = measure_rate(self, self->best);
    }
    *self->outcome = seen.rate.failures ? seen.failure : *first;
    self->outcome->rate = seen.rate.failures ? seen.rate : (failure_rate){1, seen.rate.runs + 1};
}

void shrink(subject *tested, trial *failing, verdict *outcome) {
    shrinker self = {.tested = tested, .best = failing, .outcome = outcome, .tries = 1};
    const fault kind = outcome->kind;
    /* Do not shrink an input of over GRIDPATH_MAX_CELLS cells: each try would take seconds. */
    if (area(largest_shape(failing)) > GRIDPATH_MAX_CELLS)
        return;
    renew_budget(&tested->oracle->effort);
    bool is_random = !is_timeout(kind) &&
                     ((tested->kernel && failing->count > 1 && last_call_fails_at_random(&self)) ||
                      !fails_every_time(&self, kind));
    const verdict first = *outcome;
    trial original = trial_copy(failing);
    if (is_timeout(kind)) {
        shrink_timeout(&self, &original);
    } else {
        if (is_random) {
            failure_rate rate = measure_rate(&self, failing).rate;
            self.tries = smaller(3 * rate.runs / larger(rate.failures, 1), 100);
        }
        shrink_for(&self,
                   tested->program ? PROGRAM_SECONDS
                                   : traits_of(&tested->process.host)->shrink_seconds,
                   true);
        is_random |= tested->kernel && failing->count > 1 && last_call_fails_at_random(&self);
        if (is_random || (!fails_every_time(&self, kind) &&
                          !(has_moving_edge(kind) && steps_back_from_edge(&self, &original, kind))))
            record_rate(&self, &original, &first);
    }
    trial_free(&original);
    renew_budget(&tested->oracle->effort);
    end_progress();
}
