#include "catalog.h"

#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

static void add_file(kernel_list *kernels, const char *name) {
    const char *error = list_kernels(source_open(name), kernels);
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

kernel_list load_kernels(const kernel_choice *choice, bool with_builtins) {
    kernel_list kernels = {0};
    if (with_builtins || choice->files.count == 0)
        add_file(&kernels, BUILTIN_SOURCE);
    for (size_t i = 0; i < choice->files.count; i++)
        if (!list_has(&(string_list){choice->files.items, i}, choice->files.items[i]))
            add_file(&kernels, choice->files.items[i]);
    hold_until_exit(kernels.items);
    qualify_labels(&kernels);
    for (size_t i = 0; i < choice->names.count; i++)
        require_name(&kernels, choice->names.items[i]);
    return kernels;
}

bool is_chosen(const kernel_choice *choice, const kernel *candidate) {
    bool named = choice->names.count == 0;
    for (size_t i = 0; i < choice->names.count; i++)
        named |= answers_to(candidate, choice->names.items[i]);
    return named && (!choice->has_problem || candidate->entry.tasks.problem == choice->problem);
}

void drop_unchosen(kernel_list *kernels, const kernel_choice *choice) {
    size_t kept = 0;
    for (size_t i = 0; i < kernels->count; i++)
        if (is_chosen(choice, &kernels->items[i]))
            kernels->items[kept++] = kernels->items[i];
    kernels->count = kept;
    if (kept == 0)
        fail("none of those kernels solves %s; `gridpath list` shows what each covers",
             problem_names[choice->problem]);
}

bool has_builtin(const kernel_list *kernels, const char *name) {
    for (size_t i = 0; i < kernels->count; i++)
        if (is_builtin(kernels->items[i].file) && strcmp(kernels->items[i].entry.name, name) == 0)
            return true;
    return false;
}

source_list files_of(const kernel_list *kernels) {
    source_list files = {0};
    for (size_t i = 0; i < kernels->count; i++)
        if (i == 0 || kernels->items[i].file != kernels->items[i - 1].file)
            APPEND(&files, kernels->items[i].file);
    if (files.items)
        hold_until_exit(files.items);
    return files;
}
