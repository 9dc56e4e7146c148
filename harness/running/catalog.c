#include "catalog.h"

#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

static void add_file(kernel_list *kernels, const char *name) {
    const char *error = list_kernels(open_kernel_file(name), kernels);
    if (error)
        fail("%s: %s", name, error);
}

/* Built-in kernels keep their plain names, which saved results rely on. */
static void qualify_labels(kernel_list *kernels) {
    for (size_t i = 0; i < kernels->count; i++) {
        kernel *self = &kernels->items[i];
        const char *prefix = NULL, *base = file_name(self->file->name);
        for (size_t j = 0; !is_builtin(self->file) && j < kernels->count; j++) {
            const kernel *other = &kernels->items[j];
            if (other->file == self->file || strcmp(other->entry.name, self->entry.name) != 0)
                continue;
            if (strcmp(file_name(other->file->name), base) == 0)
                prefix = self->file->name;
            else if (!prefix)
                prefix = base;
        }
        if (prefix)
            self->label = format("%s:%s", prefix, self->entry.name);
    }
}

static bool answers_to(const kernel *self, const char *name) {
    const char *own = self->entry.name;
    return strcmp(name, own) == 0 ||
           (ends_with(name, own) &&
            (strcmp(name, format("%s:%s", self->file->name, own)) == 0 ||
             strcmp(name, format("%s:%s", file_name(self->file->name), own)) == 0));
}

const char *split_kernel_name(const char *argument, const char **name) {
    *name = NULL;
    for (const char *colon = strchr(argument, ':'); colon && !file_exists(argument);
         colon = strchr(colon + 1, ':')) {
        const char *file = format("%.*s", (int)(colon - argument), argument);
        if (strcmp(file, BUILTIN_SOURCE) == 0 || is_kernel_file_name(file)) {
            *name = colon + 1;
            return file;
        }
    }
    return argument;
}

const char *options_choosing(const kernel *tested) {
    const char *name = format(" --kernel %s", shell_word(tested->entry.name));
    return is_builtin(tested->file) ? name
                                    : format(" --load %s%s", shell_word(tested->file->name), name);
}

const gridpath_builtin *builtin_named(const char *name) {
    for (size_t i = 0; gridpath_builtin_at(i); i++)
        if (strcmp(gridpath_builtin_at(i)->name, name) == 0)
            return gridpath_builtin_at(i);
    return NULL;
}

static void require_name(const kernel_list *kernels, const char *name) {
    bool has_builtins = false;
    for (size_t i = 0; i < kernels->count; i++) {
        if (answers_to(&kernels->items[i], name))
            return;
        has_builtins |= is_builtin(kernels->items[i].file);
    }
    if (has_builtins && builtin_named(name))
        fail("this CPU cannot run the kernel %s", name);
    fail("no kernel is named \"%s\"%s; `gridpath list` shows them", printable(name),
         has_builtins ? "" : " in the loaded files");
}

bool is_unbound(const kernel *self) {
    return self->entry.declared_problem == GRIDPATH_CUSTOM &&
           !self->entry.domain.problem.is_from_file;
}

/* A user's entry takes the problem's limits where it sets none. */
static void take_limits(kernel *self, const problem_spec *problem) {
    task_domain *domain = &self->entry.domain;
    size_t side = longest_side(domain);
    domain->rows = problem->rows;
    domain->cols = problem->cols;
    if (self->entry.sets_sides) { /* but a side that the problem fixes stays so */
        domain->rows.most = problem->rows.least < problem->rows.most ? side : problem->rows.most;
        domain->cols.most = problem->cols.least < problem->cols.most ? side : problem->cols.most;
        limit_sides(domain, side);
    }
    if (!self->entry.sets_values)
        domain->values = clamp_range(problem->values, whole_range(domain->type));
    double wall = 0;
    if ((!self->entry.sets_values && !domain_has_values(domain, problem->values)) ||
        (problem->rules.has_wall && !domain_wall(domain, &wall)))
        note("warning: %s has %s cells, which cannot hold the wall or all the values of %s, so "
             "those go untried; set its .type",
             printable(self->label), type_names[domain->type], problem->name);
}

bool bind_to_problem(kernel *self, const problem_spec *problem) {
    task_domain *domain = &self->entry.domain;
    bool is_users_own = self->entry.declared_problem == GRIDPATH_CUSTOM && !self->file->is_library;
    if (self->entry.has_own_rules &&
        (!same_problem(&domain->problem, problem) || domain->goal != problem->goal))
        return false;
    if (is_users_own ? !problem->is_from_file
                     : self->entry.declared_problem != problem->id ||
                           domain->goal != problem->goal || !has_rules(problem))
        return false;
    domain->problem = *problem;
    domain->goal = problem->goal;
    if (is_users_own && !self->entry.has_own_rules)
        take_limits(self, problem);
    return true;
}

void apply_choice(kernel_list *kernels, const kernel_choice *choice) {
    FOR_EACH (each, kernels) {
        each->entry.domain.tolerance = choice->tolerance;
        if (choice->problem && choice->problem->is_from_file)
            bind_to_problem(each, choice->problem);
    }
}

void lend_rules(kernel_list *borrowers, const kernel_list *owners) {
    FOR_EACH (owner, owners)
        FOR_EACH (each, borrowers)
            if (owner->entry.has_own_rules && each->file->is_library && is_unbound(each))
                bind_to_problem(each, &owner->entry.domain.problem);
}

kernel_list load_kernels(const kernel_choice *choice, bool with_builtins) {
    kernel_list kernels = {0};
    if (with_builtins || choice->files.count == 0)
        add_file(&kernels, BUILTIN_SOURCE);
    for (size_t i = 0; i < choice->files.count; i++)
        if (!list_has(&(string_list){choice->files.items, i}, choice->files.items[i]))
            add_file(&kernels, choice->files.items[i]);
    keep_until_exit(kernels.items);
    qualify_labels(&kernels);
    apply_choice(&kernels, choice);
    if (!choice->problem)
        lend_rules(&kernels, &kernels);
    for (size_t i = 0; i < choice->names.count; i++)
        require_name(&kernels, choice->names.items[i]);
    return kernels;
}

bool is_chosen(const kernel_choice *choice, const kernel *candidate) {
    bool named = choice->names.count == 0;
    for (size_t i = 0; i < choice->names.count; i++)
        named |= answers_to(candidate, choice->names.items[i]);
    const task_domain *domain = &candidate->entry.domain;
    if (!named || (choice->minimise && domain->goal != GRIDPATH_MIN))
        return false;
    if (is_unbound(candidate) && choice->has_reference && !candidate->file->is_library)
        return true;
    if (is_unbound(candidate) && !choice->brings_rules)
        return false;
    return !choice->problem || (same_problem(&domain->problem, choice->problem) &&
                                (domain->problem.is_from_file || !choice->problem->is_from_file));
}

void drop_unchosen(kernel_list *kernels, const kernel_choice *choice) {
    size_t kept = 0;
    for (size_t i = 0; i < kernels->count; i++)
        if (is_chosen(choice, &kernels->items[i]))
            kernels->items[kept++] = kernels->items[i];
        else if (is_unbound(&kernels->items[i]) && !kernels->items[i].file->is_library &&
                 !choice->problem && choice->names.count == 0)
            note("%s is of GRIDPATH_CUSTOM, and is left out: name its problem file, or give "
                 "--reference",
                 printable(kernels->items[i].label));
    kernels->count = kept;
    if (kept == 0 && !choice->problem && !choice->minimise)
        fail("an entry of GRIDPATH_CUSTOM needs its problem file, or --reference");
    if (kept == 0)
        fail("none of those kernels solves %s%s%s; `gridpath list` shows what each covers",
             choice->problem ? choice->problem->name : "any problem",
             choice->minimise ? " for the least total" : "",
             choice->problem && choice->problem->is_from_file
                 ? ", which takes an entry of GRIDPATH_CUSTOM"
                 : "");
}

bool has_builtin(const kernel_list *kernels, const char *name) {
    for (size_t i = 0; i < kernels->count; i++)
        if (is_builtin(kernels->items[i].file) && strcmp(kernels->items[i].entry.name, name) == 0)
            return true;
    return false;
}

file_list files_of(const kernel_list *kernels) {
    file_list files = {0};
    for (size_t i = 0; i < kernels->count; i++)
        if (i == 0 || kernels->items[i].file != kernels->items[i - 1].file)
            APPEND(&files, kernels->items[i].file);
    if (files.items)
        keep_until_exit(files.items);
    return files;
}
