/* Loads the OLD and NEW kernels of `compare`, and decides which are compared with which. */
#include "sides.h"

#include "support/text.h"

/* Returns whether the list is not empty, and all its kernels have the same name. */
static bool is_one_kernel(const kernel_list *entries) {
    FOR_EACH (each, entries)
        if (strcmp(each->entry.name, entries->items->entry.name) != 0)
            return false;
    return entries->count > 0;
}

bool are_partners(const matching *self, const kernel *a, const kernel *b) {
    return (self->mixes_types ? same_but_for_width : same_combination)(&a->domain, &b->domain) &&
           (self->ignores_names || strcmp(a->entry.name, b->entry.name) == 0);
}

bool has_partner(const matching *self, const kernel *each, const side *other) {
    FOR_EACH (candidate, &other->kernels)
        if (are_partners(self, each, candidate))
            return true;
    return false;
}

/* Removes from `own` the kernels that the user did not ask for. It also removes those with no
 * partner in `other`, so that they are not reported as gone or new, in two cases:
 * - `own` is the built-in library, and `other` is not;
 * - `own` is a whole file, and `other` is one kernel (FILE:NAME). */
static void narrow(const matching *self, side *own, const side *other, const string_list *names) {
    bool is_only_yardstick = (own->is_ours && !other->is_ours) || (other->picked && !own->picked);
    KEEP_IF(each, &own->kernels,
            (own->picked || is_named(each, names)) &&
                (!is_only_yardstick || has_partner(self, each, other)));
}

matching match_sides(const timing_request *job, comparison *result) {
    matching self = {0};
    self.old.file = split_kernel_name(result->old_name, &self.old.picked);
    self.new.file = split_kernel_name(result->new_name, &self.new.picked);
    if (job->base) {
        load_revisions(&self, job, result);
    } else {
        self.new.kernels = load_argument(result->new_name, job->asked->oracle);
        self.old.kernels = load_argument(result->old_name, job->asked->oracle);
    }
    const kernel_list old = self.old.kernels, new = self.new.kernels;
    FOR_EACH (name, &job->kernels.names)
        if (!kernels_named(&old, &(string_list){name, 1}).count &&
            !kernels_named(&new, &(string_list){name, 1}).count)
            fail("neither side has a kernel named \"%s\" that this CPU runs", printable(*name));
    require_reference(&new, job->asked);
    self.old.is_ours = old.count && !is_users(old.items);
    self.new.is_ours = new.count && !is_users(new.items);
    self.old.kernels = bind_kernels(&old, job->asked, &new);
    self.new.kernels = bind_kernels(&new, job->asked, &old);
    self.ignores_names = self.old.picked || self.new.picked ||
                         (is_one_kernel(&self.old.kernels) && is_one_kernel(&self.new.kernels));
    self.mixes_types = self.old.kernels.count == 1 && self.new.kernels.count == 1 &&
                       self.old.kernels.items->domain.type != self.new.kernels.items->domain.type;
    narrow(&self, &self.new, &self.old, &job->kernels.names);
    narrow(&self, &self.old, &self.new, &job->kernels.names);
    if (!job->base && (self.old.kernels.count == 0 || self.new.kernels.count == 0) &&
        job->kernels.names.count == 0)
        fail(
            "the two sides have no kernel of one name, problem, goal and type; to match two names, "
            "write FILE:NAME, as in builtin:best; a kernel that names no problem or moves of "
            "its own needs --problem with a problem file, or --reference");
    return self;
}
