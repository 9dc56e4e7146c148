/* Checks both sides of a comparison of kernel files, and pairs them on each grid. */
#include "commands.h"
#include "compare_sides.h"
#include "fuzz/check.h"

static void screen_side(side *self, const workload_list *works, hunt_options hunting) {
    size_t kept = 0;
    for (size_t i = 0; i < self->kernels.count; i++)
        if (takes_any_workload(&self->kernels.items[i], works))
            self->kernels.items[kept++] = self->kernels.items[i];
    self->kernels.count = kept;
    self->screen = begin_hunt(self->kernels, hunting);
    check_planned(&self->screen, PLAN_SCREEN);
}

/* NULL if the kernel solves the workload. */
static const char *shortcoming(side *self, size_t which, workload *work) {
    bool takes = takes_workload(&self->kernels.items[which], work);
    if (!has_failed(&self->screen, which) && takes &&
        check_call(&self->screen, which, &work->input, work->right, work->with_path))
        return NULL;
    return has_failed(&self->screen, which) ? self->screen.tallies[which].named
           : takes                          ? "declined"
                                            : "outside its domain";
}

static pairing pair_up(matching *self, size_t old, size_t new, workload *work) {
    pairing pair = {.old = new_contender(&self->old.kernels.items[old], work),
                    .new = new_contender(&self->new.kernels.items[new], work)};
    const char *of_new = shortcoming(&self->new, new, work),
               *of_old = shortcoming(&self->old, old, work);
    if (of_new) {
        pair.gone = !of_old && !has_failed(&self->new.screen, new);
        pair.remark = format("%sNEW: %s", pair.gone ? "gone; " : "", of_new);
    } else if (of_old) {
        pair.has_no_baseline = true;
        pair.remark = format("NEW is right; OLD: %s", of_old);
    }
    return pair;
}

static void pair_workload(matching *self, workload *work, comparison *result) {
    const kernel *olds = self->old.kernels.items, *news = self->new.kernels.items;
    for (size_t n = 0; n < self->new.kernels.count; n++) {
        for (size_t o = 0; o < self->old.kernels.count; o++) {
            bool old_takes = takes_workload(&olds[o], work),
                 new_takes = takes_workload(&news[n], work);
            if (are_partners(self, &olds[o], &news[n]) &&
                (new_takes || (old_takes && !is_library(&self->old))))
                APPEND(&result->pairs, pair_up(self, o, n, work));
        }
        if (takes_workload(&news[n], work) && !has_partner(self, &news[n], false)) {
            const char *lack = shortcoming(&self->new, n, work);
            APPEND(&result->pairs,
                   (pairing){.new = new_contender(&news[n], work),
                             .has_no_baseline = !lack,
                             .remark = lack ? format("NEW: %s", lack) : "new, and right"});
        }
    }
    for (size_t o = 0; o < self->old.kernels.count; o++)
        if (takes_workload(&olds[o], work) && !has_partner(self, &olds[o], true))
            APPEND(&result->pairs,
                   (pairing){.old = new_contender(&olds[o], work), .gone = true, .remark = "gone"});
}

static void choose_workloads(matching *self) {
    bool both_library = is_library(&self->old) && is_library(&self->new);
    const side *const sides[] = {&self->new, &self->old};
    for (size_t s = 0; s < COUNT_OF(sides); s++)
        for (size_t i = 0; (both_library || !is_library(sides[s])) && i < sides[s]->kernels.count;
             i++)
            add_workloads(&self->works, &self->chosen->grids, &sides[s]->kernels.items[i]);
    if (self->works.count == 0)
        fail("no chosen kernel takes those grids; `gridpath list --load FILE` shows what each "
             "covers");
}

size_t compare_kernel_files(const options *chosen, comparison *result, run_context *context) {
    if (!result->in_instructions)
        require_host(HOST_TIMER);
    matching self = match_sides(chosen, result);
    source_list files = files_of(&self.new.kernels);
    *context = current_context(chosen->grids.seed, chosen->command_line, &files);
    choose_workloads(&self);
    screen_side(&self.new, &self.works, chosen->hunting);
    screen_side(&self.old, &self.works,
                (hunt_options){chosen->hunting.seed, chosen->hunting.time_limit, NULL});
    for (size_t w = 0; w < self.works.count; w++)
        pair_workload(&self, &self.works.items[w], result);

    if (result->in_instructions)
        compare_instructions(result, chosen->hunting.time_limit);
    else
        compare_times(result, chosen->given[OPTION_TIME] ? chosen->seconds : -1,
                      chosen->hunting.time_limit, chosen->grids.seed);
    size_t findings = self.new.screen.findings;
    for (size_t i = 0; i < result->pairs.count; i++)
        findings += result->pairs.items[i].new.failed;
    free_workloads(&self.works);
    return findings;
}
