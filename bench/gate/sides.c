#include "sides.h"

#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>

static void load_old_revision(side *self, const old_tree *tree, const timing_request *job,
                              comparison *result) {
    old_kernels old = kernels_at_revision(tree, self->file, job->build);
    result->old_name = format("%s at %s", self->file, job->base);
    if (head_lacks(&tree->today, job->base))
        add_once(&result->notes,
                 "HEAD does not contain %s, so changes made only there count too; to compare with "
                 "their merge base, give --base %s...",
                 job->base, job->base);
    if (old.error && !old.is_excused && !job->allows_missing)
        fail("%s gives nothing to compare with: %s\nto pass without comparing speed, give "
             "--allow-missing",
             result->old_name, old.error);
    if (old.error)
        add_once(&result->notes, "%s gives nothing to compare with: %s", result->old_name,
                 old.error);
    self->loaded = kernels_named(&old.kernels, &(string_list){&self->picked, self->picked != NULL});
    if (self->loaded.count == 0) { /* the kernel had another name at that revision */
        self->loaded = kernels_named(&old.kernels, &(string_list){0});
        self->picked = NULL;
    }
    free(old.kernels.items);
}

bool are_partners(const matching *self, const kernel *old, const kernel *new) {
    bool by_pick = self->old.picked || self->new.picked;
    return same_combination(&old->domain, &new->domain) &&
           (by_pick || strcmp(old->entry.name, new->entry.name) == 0);
}

bool has_partner(const matching *self, const kernel *each, bool is_old) {
    const kernel_list *others = is_old ? &self->new.kernels : &self->old.kernels;
    FOR_EACH (other, others)
        if (are_partners(self, is_old ? each : other, is_old ? other : each))
            return true;
    return false;
}

bool is_library(const side *self) {
    return self->loaded.count && self->loaded.items[0].entry.is_library;
}

/* Keeps the kernels that were named. A side is only a yardstick if it is the library facing a
 * user's file, or if only the other side picked a kernel. A yardstick's kernels that have no
 * partner are dropped, so that they are not reported as gone or new. */
static void narrow(matching *self, side *own, const side *other) {
    bool is_yardstick = (is_library(own) && !is_library(other)) || (other->picked && !own->picked);
    KEEP_IF(each, &own->kernels,
            (own->picked || is_named(each, &self->job->kernels.names)) &&
                (!is_yardstick || has_partner(self, each, own == &self->old)));
}

static void require_names(const matching *self) {
    FOR_EACH (name, &self->job->kernels.names)
        if (!kernels_named(&self->old.loaded, &(string_list){name, 1}).count &&
            !kernels_named(&self->new.loaded, &(string_list){name, 1}).count)
            fail("neither side has a kernel named \"%s\" that this CPU runs", printable(*name));
}

matching match_sides(const timing_request *job, comparison *result) {
    matching self = {.job = job};
    self.old.file = split_kernel_name(result->old_name, &self.old.picked);
    self.new.file = split_kernel_name(result->new_name, &self.new.picked);
    if (job->build && !is_kernel_file_name(self.new.file))
        fail("%s: the FILE of --build is a .so, .c or .cpp file that it makes, or a .py file that "
             "imports what it makes",
             self.new.file);
    const old_tree *tree = NULL;
    if (job->base)
        tree = open_old_tree(job->base, job->build ? "." : self.new.file);
    if (job->build)
        build_today(job->build, self.new.file);
    self.new.loaded = load_argument(result->new_name, job->asked->oracle);
    if (tree)
        load_old_revision(&self.old, tree, job, result);
    else
        self.old.loaded = load_argument(result->old_name, job->asked->oracle);
    require_names(&self);
    require_reference(&self.new.loaded, job->asked);
    self.old.kernels = bind_kernels(&self.old.loaded, job->asked, &self.new.loaded);
    self.new.kernels = bind_kernels(&self.new.loaded, job->asked, &self.old.loaded);
    narrow(&self, &self.new, &self.old);
    narrow(&self, &self.old, &self.new);
    if (!job->base && (self.old.kernels.count == 0 || self.new.kernels.count == 0) &&
        job->kernels.names.count == 0)
        fail(
            "the two sides have no kernel of one name, problem, goal and type; to match two names, "
            "write FILE:NAME, as in builtin:best; a kernel that names no problem or moves of "
            "its own needs --problem with a problem file, or --reference");
    return self;
}
