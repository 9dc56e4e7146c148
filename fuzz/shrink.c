/* How long to shrink each kind of failure, and how to make sure that the result fails again. */
#include "shrink.h"

#include "passes.h"
#include "reshape.h"

enum { KERNEL_SECONDS = 4, SLOW_SECONDS = 20 };

/* Adds a quarter to each side of the last grid, and says whether that fails in this way. */
static bool fails_when_grown(shrinker *self, fault kind) {
    grid *last = &self->best->items[self->best->count - 1].cells, edge = *last;
    shape size = {edge.rows + edge.rows / 4, edge.cols + edge.cols / 4};
    *last = cropped(&edge, domain_fit(&self->subject->tasks, size), false);
    grid_free(&edge);
    *self->outcome = try_trial(self->subject, self->best);
    return self->outcome->kind == kind;
}

static void go_back_to(shrinker *self, const trial *original) {
    trial_free(self->best);
    *self->best = trial_copy(original);
}

/* An endless loop shrinks quickly under a short limit. If the result then finishes in time, the
 * suspect is only slow, and needs a margin so that the replay fails too. */
static void shrink_hang(shrinker *self, const trial *original, const verdict *first) {
    double limit = self->subject->time_limit;
    self->subject->time_limit = limit / 20;
    shrink_for(self, KERNEL_SECONDS, false);
    self->subject->time_limit = limit * 1.5;
    if (try_trial(self->subject, self->best).kind != first->kind) {
        go_back_to(self, original);
        if (try_trial(self->subject, original).kind == first->kind)
            shrink_for(self, 3 * limit < SLOW_SECONDS ? 3 * limit : SLOW_SECONDS, false);
        else if (!fails_when_grown(self, first->kind))
            go_back_to(self, original);
    }
    self->subject->time_limit = limit;
    *self->outcome = *first;
    self->outcome->call = self->best->count - 1;
}

static bool fails_reliably(shrinker *self, const trial *input) {
    enum { REPEATS = 12 };
    double deadline = seconds_now() + 0.5;
    for (int i = 0; i < REPEATS && (i == 0 || seconds_now() < deadline) && !interrupted(); i++)
        if (try_trial(self->subject, input).kind != self->outcome->kind && !interrupted())
            return false;
    return true;
}

/* Shrinking ends on the very edge of a fault, which for a stack or a memory limit moves from run to
 * run. A replay must fail too, so such a result grows again, or else gives way to the original. */
static void step_back_from_edge(shrinker *self, const trial *original, const verdict *first) {
    if (fails_reliably(self, self->best))
        return;
    if (fails_when_grown(self, first->kind) && fails_reliably(self, self->best))
        return;
    go_back_to(self, original);
    *self->outcome = *first;
}

void shrink(suspect *subject, trial *failing, verdict *outcome) {
    shrinker self = {.subject = subject, .best = failing, .outcome = outcome};
    trial original = trial_copy(failing);
    const verdict first = *outcome;
    if (first.kind == FAULT_HANG || first.kind == FAULT_TLE) {
        shrink_hang(&self, &original, &first);
    } else {
        bool slow_to_start = subject->program || subject->worker.host == HOST_SANITIZED;
        shrink_for(&self, slow_to_start ? SLOW_SECONDS : KERNEL_SECONDS, true);
        step_back_from_edge(&self, &original, &first);
    }
    trial_free(&original);
    end_progress();
}
