#include "sides.h"

#include "loading/build_command.h"
#include "revision.h"
#include "running/user_reference.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>

static side split_name(const char *argument) {
    side self = {0};
    self.file = split_kernel_name(argument, &self.picked);
    if (is_reference_replaced() && strcmp(self.file, BUILTIN_SOURCE) == 0)
        fail("with --reference the question is yours, so no built-in kernel can take part");
    return self;
}

static void load_side(side *self, const kernel_choice *asked) {
    kernel_choice choice = {.files = {&self->file, 1},
                            .names = {&self->picked, self->picked != NULL},
                            .problem = asked->problem,
                            .tolerance = asked->tolerance,
                            .brings_rules = true};
    self->kernels = load_kernels(&choice, false);
    choice.problem = NULL; /* a side that lacks the problem has only lost its kernels */
    drop_unchosen(&self->kernels, &choice);
}

static void load_old_revision(side *self, const old_tree *tree, const timing_request *asked,
                              comparison *result) {
    old_kernels old = kernels_at_revision(tree, self->file, asked->build);
    self->kernels = old.kernels;
    apply_choice(&self->kernels, &asked->kernels);
    result->old_name = format("%s at %s", self->file, asked->base);
    if (old.error && !old.is_excused && !asked->allows_missing)
        fail("%s gives nothing to compare with: %s\nto pass without comparing speed, give "
             "--allow-missing",
             result->old_name, old.error);
    if (old.error)
        APPEND(&result->notes,
               format("%s gives nothing to compare with: %s", result->old_name, old.error));
    size_t named = 0;
    for (size_t i = 0; self->picked && i < self->kernels.count; i++)
        if (strcmp(self->kernels.items[i].entry.name, self->picked) == 0)
            self->kernels.items[named++] = self->kernels.items[i];
    if (named)
        self->kernels.count = named;
    else /* it had another name then */
        self->picked = NULL;
    if (self->kernels.items)
        keep_until_exit(self->kernels.items);
}

bool are_partners(const matching *self, const kernel *old, const kernel *new) {
    bool by_pick = self->old.picked || self->new.picked;
    return same_combination(&old->entry.domain, &new->entry.domain) &&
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
    return self->kernels.count && self->kernels.items[0].file->is_library;
}

/* Against a user's file, the library is only a yardstick: its other entries have not gone. */
static void narrow(matching *self, side *own, const side *other) {
    kernel_choice choice = self->asked->kernels;
    bool is_old = own == &self->old, yardstick = is_library(own) && !is_library(other);
    choice.names.count = own->picked ? 0 : choice.names.count;
    size_t kept = 0;
    for (size_t i = 0; i < own->kernels.count; i++) {
        kernel each = own->kernels.items[i];
        bool is_usual = !is_library(own) || yardstick || choice.problem ||
                        is_core_problem(each.entry.domain.problem.id);
        bool optional = yardstick || (other->picked && !own->picked);
        if (is_chosen(&choice, &each) && !is_reference_entry(&each) && is_usual &&
            (!optional || has_partner(self, &each, is_old)))
            own->kernels.items[kept++] = each;
    }
    own->kernels.count = kept;
}

static bool offers(const side *self, const char *name) {
    FOR_EACH (each, &self->kernels)
        if (is_chosen(&(kernel_choice){.names = {&name, 1}, .brings_rules = true}, each))
            return true;
    return false;
}

static void require_names(const matching *self) {
    FOR_EACH (name, &self->asked->kernels.names)
        if (!offers(&self->old, *name) && !offers(&self->new, *name))
            fail("neither side has a kernel named \"%s\" that this CPU runs", printable(*name));
}

matching match_sides(const timing_request *asked, comparison *result) {
    matching self = {
        .asked = asked, .old = split_name(result->old_name), .new = split_name(result->new_name)};
    if (asked->build && !is_kernel_file_name(self.new.file))
        fail("%s: the FILE that --build makes is a .so, or a .c or .cpp file", self.new.file);
    const old_tree *tree = NULL;
    if (asked->base)
        tree = open_old_tree(asked->base, asked->build ? "." : self.new.file);
    if (asked->build)
        build_today(asked->build, self.new.file);
    load_side(&self.new, &asked->kernels);
    if (tree)
        load_old_revision(&self.old, tree, asked, result);
    else
        load_side(&self.old, &asked->kernels);
    require_names(&self);
    lend_rules(&self.old.kernels, &self.new.kernels);
    lend_rules(&self.new.kernels, &self.old.kernels);

    narrow(&self, &self.new, &self.old);
    narrow(&self, &self.old, &self.new);
    if (!asked->base && (self.old.kernels.count == 0 || self.new.kernels.count == 0) &&
        asked->kernels.names.count == 0)
        fail("the two sides have no kernel of one name, problem, goal and type; to pair two names, "
             "write FILE:NAME, as in builtin:best; an entry of GRIDPATH_CUSTOM needs --problem or "
             "--reference");
    return self;
}
