/* Checks both sides of a comparison of kernel files, and matches their kernels on each workload. */
#include "search/check.h"
#include "sides.h"

static void screen_side(side *self, const workload_list *works, const question *asked,
                        const char *out) {
    KEEP_IF(each, &self->kernels, takes_any_workload(each, works));
    self->screen = begin_check_run(asked, self->kernels, out);
    check_planned(&self->screen, PLAN_SCREEN);
    require_quiet_machine(&self->screen);
}

static const char *fault_of(const side *self, size_t which) {
    return has_failed(&self->screen, which) ? self->screen.tallies[which].named : NULL;
}

/* Why the kernel does not solve the workload, or NULL if it does. An OLD kernel is tried even if it
 * has failed on another grid. */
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
        /* A user's kernel never promised to take all the grids that the library takes. */
        bool is_successor = !is_library(&self->old) || is_library(&self->new);
        match.gone = is_successor && !of_old && !match.old_fault && !fault_of(&self->new, new);
        match.remark = format("%sNEW: %s", match.gone ? "gone; " : "", of_new);
    } else if (of_old) {
        match.has_no_baseline = true;
        match.remark = format("NEW is right; OLD: %s", of_old);
    }
    return match;
}

static void match_workload(matching *self, workload *work, comparison *result) {
    const kernel *olds = self->old.kernels.items, *news = self->new.kernels.items;
    for (size_t n = 0; n < self->new.kernels.count; n++) {
        for (size_t o = 0; o < self->old.kernels.count; o++) {
            bool old_takes = takes_workload(&olds[o], work),
                 new_takes = takes_workload(&news[n], work);
            if (are_partners(self, &olds[o], &news[n]) &&
                (new_takes || (old_takes && !is_library(&self->old))))
                APPEND(&result->matches, match_up(self, o, n, work));
        }
        if (takes_workload(&news[n], work) && !has_partner(self, &news[n], false)) {
            const char *lack = shortcoming(&self->new, n, work, false);
            APPEND(&result->matches,
                   (matchup){.new = new_benchmark(&news[n], work),
                             .has_no_baseline = !lack,
                             .remark = lack ? format("NEW: %s", lack) : "new, and right"});
        }
    }
    for (size_t o = 0; o < self->old.kernels.count; o++)
        if (takes_workload(&olds[o], work) && !has_partner(self, &olds[o], true))
            APPEND(&result->matches,
                   (matchup){.old = new_benchmark(&olds[o], work), .gone = true, .remark = "gone"});
}

static void choose_workloads(matching *self) {
    bool both_library = is_library(&self->old) && is_library(&self->new);
    const side *const sides[] = {&self->new, &self->old};
    for (size_t s = 0; s < COUNT_OF(sides); s++)
        for (size_t i = 0; (both_library || !is_library(sides[s])) && i < sides[s]->kernels.count;
             i++)
            add_workloads(&self->works, self->job->asked, &self->job->grids,
                          &sides[s]->kernels.items[i]);
    if (self->works.count == 0)
        fail("no chosen kernel takes those grids; `gridpath list --load FILE` shows what each "
             "covers");
}

/* A user's kernel may decline some of the workloads on both sides. If it is left out of all of
 * them, the other kernels' verdicts must not pass for its own. */
static void mark_unmeasured_kernels(comparison *result) {
    FOR_EACH (match, &result->matches) {
        const kernel *tested = match->new.tested;
        bool is_judged = !tested || tested->entry.is_library;
        FOR_EACH (other, &result->matches)
            is_judged |= other->new.tested == tested &&
                         (!other->remark || other->gone || other->has_no_baseline);
        match->is_unmeasured = !is_judged;
        if (!is_judged && !result->findings)
            add_once(&result->notes,
                     "%s was compared on no grid; choose grids that it takes with --size or "
                     "--values, or choose the other kernels with --kernel",
                     tested->label);
    }
}

/* Prints the fault of each NEW kernel that failed while it was timed, once, and counts them. */
static size_t report_timed_faults(const comparison *result) {
    size_t count = 0;
    FOR_EACH (match, &result->matches) {
        bool is_news = has_fault(&match->new);
        for (const matchup *earlier = result->matches.items; earlier < match; earlier++)
            is_news &= earlier->new.tested != match->new.tested || !has_fault(&earlier->new);
        if (is_news)
            print_timed_fault(&match->new);
        count += is_news;
    }
    return count;
}

void compare_kernel_files(const timing_request *job, comparison *result, run_context *context) {
    if (!result->in_instructions)
        require_host(HOST_TIMER);
    matching self = match_sides(job, result);
    file_list files = files_of(&self.new.kernels);
    *context = current_context(job->asked->seed, job->command_line, &files);
    choose_workloads(&self);
    screen_side(&self.new, &self.works, job->asked, job->out);
    screen_side(&self.old, &self.works, job->asked, NULL);
    for (size_t w = 0; w < self.works.count; w++)
        match_workload(&self, &self.works.items[w], result);
    result->findings = self.new.screen.findings;
    mark_unmeasured_kernels(result);

    FOR_EACH (match, &result->matches) {
        note_preparation(&match->old, &result->notes);
        note_preparation(&match->new, &result->notes);
    }
    if (result->in_instructions)
        compare_instructions(result, job->asked->kernel_seconds);
    else
        compare_times(result, job->seconds, job->asked->kernel_seconds, job->asked->seed);
    result->findings += report_timed_faults(result);
    free_workloads(&self.works);
}
