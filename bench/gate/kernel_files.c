/* Compares two kernel files: checks both for faults, pairs their kernels, and measures them. */
#include "sides.h"

#include <stdlib.h>

static const char *fault_of(const side *self, size_t which) {
    return has_failed(&self->screen, which) ? self->screen.tallies[which].named : NULL;
}

/* Returns why kernel `which` does not solve the workload's grids, or NULL if it does. An OLD kernel
 * is tried even if it has failed on another grid. */
static const char *shortcoming(side *self, size_t which, const workload *work, bool is_old) {
    if ((is_old || !fault_of(self, which)) && solves_workload(&self->screen, which, work))
        return NULL;
    return fault_of(self, which)                               ? fault_of(self, which)
           : takes_workload(&self->kernels.items[which], work) ? "declined"
                                                               : "outside its domain";
}

static matchup match_up(matching *self, size_t old, size_t new, const workload *work) {
    matchup match = {.old = new_benchmark(&self->old.kernels.items[old], work),
                     .new = new_benchmark(&self->new.kernels.items[new], work)};
    const char *of_new = shortcoming(&self->new, new, work, false),
               *of_old = shortcoming(&self->old, old, work, true);
    match.old_fault = fault_of(&self->old, old);
    if (of_new) {
        /* It is an error, reported as "gone", for NEW to refuse grids that OLD solves. The
         * exception is when OLD is the built-in library and NEW is a user's kernel. */
        bool is_successor = !self->old.is_ours || self->new.is_ours;
        bool is_gone = is_successor && !of_old && !match.old_fault && !fault_of(&self->new, new);
        match.gap = is_gone ? GAP_GONE : GAP_OTHER;
        match.remark = format("%sNEW: %s", is_gone ? "gone; " : "", of_new);
    } else if (of_old) {
        match.gap = GAP_NO_BASELINE;
        match.remark = format("NEW is right; OLD: %s", of_old);
    }
    return match;
}

static void match_workload(matching *self, workload *work, comparison *result) {
    const kernel *olds = self->old.kernels.items, *news = self->new.kernels.items;
    for (size_t n = 0; n < self->new.kernels.count; n++) {
        bool new_takes = takes_workload(&news[n], work);
        for (size_t o = 0; o < self->old.kernels.count; o++)
            if (are_partners(self, &olds[o], &news[n]) &&
                (new_takes || (takes_workload(&olds[o], work) && !self->old.is_ours)))
                APPEND(&result->matches, match_up(self, o, n, work));
        if (new_takes && !has_partner(self, &news[n], &self->old)) {
            const char *lack = shortcoming(&self->new, n, work, false);
            APPEND(&result->matches,
                   (matchup){.new = new_benchmark(&news[n], work),
                             .gap = lack ? GAP_OTHER : GAP_NO_BASELINE,
                             .remark = lack ? format("NEW: %s", lack) : "new, and right"});
        }
    }
    for (size_t o = 0; o < self->old.kernels.count; o++)
        if (takes_workload(&olds[o], work) && !has_partner(self, &olds[o], &self->new))
            APPEND(
                &result->matches,
                (matchup){.old = new_benchmark(&olds[o], work), .gap = GAP_GONE, .remark = "gone"});
}

/* Marks a user's kernel as unmeasured if it was compared on no workload at all. Otherwise `compare`
 * could pass on the other kernels' verdicts alone. */
static void mark_unmeasured_kernels(comparison *result) {
    FOR_EACH (match, &result->matches) {
        const kernel *tested = match->new.tested;
        bool is_judged = !tested || !is_users(tested);
        FOR_EACH (other, &result->matches)
            is_judged |= other->new.tested == tested && other->gap < GAP_UNMEASURED;
        match->gap = is_judged ? match->gap : GAP_UNMEASURED;
        if (!is_judged && !result->findings)
            add_once(&result->notes,
                     "%s was compared on no grid; choose grids that it takes with --size or "
                     "--values, or choose the other kernels with --kernel",
                     tested->label);
    }
}

void compare_kernel_files(const timing_request *job, comparison *result) {
    if (!result->in_instructions)
        require_host(HOST_TIMER);
    matching self = match_sides(job, result);
    if (self.new.kernels.count)
        add_to_context(result->context, self.new.kernels.items->file);
    kernel_list both = {0};
    FOR_EACH (each, &self.new.kernels)
        APPEND(&both, *each);
    FOR_EACH (each, &self.old.kernels)
        APPEND(&both, *each);
    grid_choice grids = job->grids;
    grids.mixes_types = self.mixes_types;
    const workload_list works = choose_workloads(job->asked, &grids, &both);
    free(both.items);
    KEEP_IF(each, &self.new.kernels, takes_any_workload(each, &works));
    KEEP_IF(each, &self.old.kernels, takes_any_workload(each, &works));
    self.new.screen = screen_kernels(job->asked, self.new.kernels, job->out);
    self.old.screen = screen_kernels(job->asked, self.old.kernels, NULL);
    FOR_EACH (work, &works)
        match_workload(&self, work, result);
    result->findings = self.new.screen.findings;
    mark_unmeasured_kernels(result);

    FOR_EACH (match, &result->matches) {
        note_preparation(&match->old, &result->notes);
        note_preparation(&match->new, &result->notes);
    }
    if (result->in_instructions)
        compare_instructions(result);
    else
        compare_times(result, job->seconds, job->asked->seed);
    FOR_EACH (match, &result->matches)
        result->findings += has_fault(&match->new) && print_timed_fault(&match->new);
}
