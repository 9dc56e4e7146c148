/* Runs a candidate, a simpler version of a failing input, and keeps it if it still fails. */
#include "passes.h"

bool has_time(const shrinker *self) {
    return work_seconds_now() < self->pass_deadline && !poll_interrupt();
}

void begin_pass(shrinker *self, double share) {
    self->pass_deadline = work_seconds_now() + (self->deadline - work_seconds_now()) * share;
}

bool adopt(shrinker *self, trial candidate) {
    const task_domain *domain = &self->tested->domain;
    bool legal = has_time(self) &&
                 (self->tested->kernel || candidate.count >= domain->problem.case_count.least);
    FOR_EACH (each, &candidate) {
        legal &= domain_has_shape(domain, shape_of(&each->cells));
        if (legal)
            domain_kind(domain)->mend(domain, &each->cells);
        if (legal && varies_band(domain))
            each->cells.band = domain_fit_band(domain, shape_of(&each->cells), each->cells.band);
        legal = legal && domain_has(domain, &each->cells);
        if (legal && self->follower) {
            const expected right =
                ask_without_limit(self->tested->oracle, domain, &each->cells, self->follower);
            set_param(&each->cells.params, self->follower->key,
                      as_real(domain->type, right.total) + self->distance);
            legal = domain_has(domain, &each->cells);
        }
    }
    verdict outcome = {0};
    if (legal && self->tries > 1)
        outcome = repeat_trial(self->tested, &candidate, self->outcome->kind,
                               (repeat_limits){self->tries, 1, 0.2})
                      .failure;
    else if (legal)
        outcome = try_trial_warm(self->tested, &candidate);
    bool alike = outcome.kind == self->outcome->kind;
    trial_free(alike ? self->best : &candidate);
    if (alike) {
        *self->best = candidate;
        *self->outcome = outcome;
    }
    progress("shrinking: %zu left", trial_work(self->best));
    return alike;
}

bool adopt_grid(shrinker *self, size_t which, grid cells) {
    trial candidate = {0};
    for (size_t i = 0; i < self->best->count; i++) {
        const call *old = &self->best->items[i];
        APPEND(&candidate,
               (call){i == which ? cells : grid_copy(&old->cells, old->cells.type), old->layout});
    }
    return adopt(self, candidate);
}

const grid *grid_at(const shrinker *self, size_t which) {
    return &self->best->items[which].cells;
}
