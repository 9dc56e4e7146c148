#include "commands.h"
#include "fuzz/check.h"
#include "support/files.h"
#include "support/text.h"
#include "trials/revision.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *file, *picked; /* from FILE:NAME; `picked` may be NULL */
    kernel_list kernels;
    hunt screen;
} side;

static side split_name(const char *argument) {
    for (const char *colon = strchr(argument, ':'); colon && !file_exists(argument);
         colon = strchr(colon + 1, ':')) {
        const char *file = format("%.*s", (int)(colon - argument), argument);
        if (strcmp(file, BUILTIN_SOURCE) == 0 || is_kernel_file_name(file))
            return (side){.file = file, .picked = colon + 1};
    }
    return (side){.file = argument};
}

static void load_side(side *self) {
    kernel_choice choice = {.files = {&self->file, 1},
                            .names = {&self->picked, self->picked != NULL}};
    self->kernels = load_kernels(&choice, false);
    keep_chosen(&self->kernels, &choice);
}

/* Whatever keeps an old revision from loading is only a note, so that its fix can land. */
static void load_old_revision(side *self, const char *revision, comparison *result) {
    source *file = source_at_revision(revision, self->file);
    const char *error = file ? list_kernels(file, &self->kernels) : "it has no such file";
    result->old_name = format("%s at %s", self->file, revision);
    if (error)
        APPEND(&result->notes,
               format("%s gives nothing to compare with: %s", result->old_name, error));
    size_t named = 0;
    for (size_t i = 0; self->picked && i < self->kernels.count; i++)
        if (strcmp(self->kernels.items[i].entry.name, self->picked) == 0)
            self->kernels.items[named++] = self->kernels.items[i];
    if (named)
        self->kernels.count = named;
    else /* it had another name then */
        self->picked = NULL;
    if (self->kernels.items)
        keep(self->kernels.items);
}

typedef struct {
    const options *chosen;
    side old, new;
    workload_list works;
} matching;

static bool are_partners(const matching *self, const kernel *old, const kernel *new) {
    bool by_pick = self->old.picked || self->new.picked;
    return same_combination(&old->entry.tasks, &new->entry.tasks) &&
           (by_pick || strcmp(old->entry.name, new->entry.name) == 0);
}

static bool has_partner(const matching *self, const kernel *each, bool is_old) {
    const kernel_list *others = is_old ? &self->new.kernels : &self->old.kernels;
    FOR_EACH (other, others)
        if (are_partners(self, is_old ? each : other, is_old ? other : each))
            return true;
    return false;
}

static bool is_library(const side *self) {
    return self->kernels.count && self->kernels.items[0].file->is_library;
}

/* Against a user's file, the library is only a yardstick: its other entries have not gone. */
static void narrow(matching *self, side *own, const side *other) {
    kernel_choice choice = self->chosen->kernels;
    bool is_old = own == &self->old, yardstick = is_library(own) && !is_library(other);
    choice.names.count = own->picked ? 0 : choice.names.count;
    size_t kept = 0;
    for (size_t i = 0; i < own->kernels.count; i++) {
        kernel each = own->kernels.items[i];
        bool is_usual = !is_library(own) || yardstick || choice.has_problem ||
                        (int)each.entry.tasks.problem < CORE_PROBLEM_COUNT;
        bool optional = yardstick || (other->picked && !own->picked);
        if (is_chosen(&choice, &each) && is_usual &&
            (!optional || has_partner(self, &each, is_old)))
            own->kernels.items[kept++] = each;
    }
    own->kernels.count = kept;
}

static bool takes_any(const kernel *subject, const workload_list *works) {
    for (size_t w = 0; w < works->count; w++)
        if (takes_workload(subject, &works->items[w]))
            return true;
    return false;
}

static void screen_side(side *self, const workload_list *works, hunt_options hunting) {
    size_t kept = 0;
    for (size_t i = 0; i < self->kernels.count; i++)
        if (takes_any(&self->kernels.items[i], works))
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
    return has_failed(&self->screen, which) ? fault_name(self->screen.tallies[which].named)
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

static void require_names(const matching *self) {
    const string_list *names = &self->chosen->kernels.names;
    for (size_t n = 0; n < names->count; n++) {
        kernel_choice choice = {.names = {names->items + n, 1}};
        bool known = false;
        for (size_t i = 0; i < self->old.kernels.count + self->new.kernels.count; i++)
            known |=
                is_chosen(&choice, i < self->old.kernels.count
                                       ? &self->old.kernels.items[i]
                                       : &self->new.kernels.items[i - self->old.kernels.count]);
        if (!known)
            fail("neither side has a kernel named \"%s\" that this CPU runs",
                 printable(names->items[n]));
    }
}

size_t compare_kernel_files(const options *chosen, comparison *result, run_context *context) {
    if (!result->in_instructions)
        require_host(HOST_TIMER);
    matching self = {
        .chosen = chosen, .old = split_name(result->old_name), .new = split_name(result->new_name)};
    load_side(&self.new);
    if (chosen->base)
        load_old_revision(&self.old, chosen->base, result);
    else
        load_side(&self.old);
    require_names(&self);
    source_list files = files_of(&self.new.kernels);
    *context = current_context(chosen->grids.seed, chosen->command_line, &files);

    narrow(&self, &self.new, &self.old);
    narrow(&self, &self.old, &self.new);
    if (!chosen->base && (self.old.kernels.count == 0 || self.new.kernels.count == 0) &&
        chosen->kernels.names.count == 0)
        fail("the two sides have no kernel of one name, problem, goal and type; to pair two names, "
             "write FILE:NAME, as in builtin:best");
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
