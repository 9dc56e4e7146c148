/* Builds and loads a kernel file in a private copy of the repository. The copy holds an old
 * revision or, for the NEW side of --build, the current working tree. */
#include "sides.h"

#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>

/* The error for a file that the old revision lacks. Unlike other errors, it lets `compare` pass. */
static const char new_file[] = "it has no such file";

/* Returns the compiler for an old revision: that revision's own copy, if `compiler` is a path and
 * the revision has that file, and otherwise the current compiler. */
static const char *old_compiler(const old_tree *tree, const char *compiler) {
    if (!strchr(compiler, '/') || !file_exists(compiler))
        return compiler;
    const char *old = old_path_of(tree, compiler);
    return old && file_exists(old)
               ? old
               : format("%s/%s", absolute_path(folder_of(compiler)), file_name(compiler));
}

static kernel_file *open_in_tree(const old_tree *tree, const char *name, const char *path) {
    if (is_todays(tree, path))
        fail("%s is a link into today's working tree", name);
    kernel_file *self = open_kernel_file(path);
    self->name = name;
    self->tree = tree;
    FOR_EACH (word, &self->driver)
        *word =
            word == self->driver.items ? old_compiler(tree, *word) : redirected(tree, *word, true);
    FOR_EACH (flag, &self->flags)
        *flag = redirected(tree, *flag, true);
    return self;
}

const char *load_in_tree(side *self, const old_tree *tree, const char *command, const char *shown) {
    const kernel_file typed = {.path = self->file};
    const char *name = self->file, *path = old_path_of(tree, name);
    /* A file that the old revision lacks is reported as newly added, and `compare` passes. Allow
     * that only for a source file that git does not ignore. A built or ignored file is missing from
     * every revision, and so would always pass. With --build, only a Python file counts as a source
     * file. */
    if (path && !file_exists(path) && is_source(&typed) && (!command || is_python(&typed)) &&
        file_exists(name) && !is_ignored(&tree->today, absolute_path(name)))
        return new_file;
    const char *error = command ? build_in_tree(tree, command, name, &path) : NULL;
    if (error)
        return error;
    if (!path)
        fail("%s is outside the working tree %s", name, tree->today.top);
    if (!file_exists(path))
        fail("%s is %s, and %s does not have it; give the command that makes it to --build", name,
             is_source(&typed) ? "ignored by git" : "a built file", tree->revision);

    kernel_file *file = open_in_tree(tree, shown, path);
    if (!built_object(file, BUILD_PLAIN))
        return "it does not compile; if it lacks a header or a library that git does not track, "
               "make that with --build";
    if (!is_python(file))
        refuse_todays_shared_libraries(tree, built_object(file, BUILD_PLAIN));
    kernel_list all = {0};
    load_error listing = list_kernels(file, &all);
    if (listing.kind == LOAD_IMPORTS_TODAYS_TREE)
        fail("%s: %s", shown, listing.text);
    /* If this revision has no kernel with the NAME in FILE:NAME, keep all its kernels, since that
     * kernel may have been renamed. */
    if (!kernels_named(&all, &(string_list){&self->picked, self->picked != NULL}).count)
        self->picked = NULL;
    self->kernels = kernels_named(&all, &(string_list){&self->picked, self->picked != NULL});
    free(all.items);
    return listing.text;
}

static void build_today(side *self, const char *command) {
    const char *picked = self->picked;
    if (!is_kernel_file_name(self->file))
        fail("%s: the FILE of --build is a .so, .c or .cpp file that it makes, or a .py file that "
             "imports what it makes",
             self->file);
    const char *error = load_in_tree(self, open_old_tree(NULL, "."), command, self->file);
    if (error)
        fail("%s: %s\nThe command ran in a clean copy of the working tree. If it needs a new "
             "folder, a new "
             "binary file or an ignored file, add that to git.",
             self->file, error);
    if (picked && !self->picked)
        fail("no kernel is named \"%s\" in %s", printable(picked), self->file);
}

void load_revisions(matching *self, const timing_request *job, comparison *result) {
    const old_tree *tree = open_old_tree(job->base, job->build ? "." : self->new.file);
    if (job->build)
        build_today(&self->new, job->build);
    else
        self->new.kernels = load_argument(result->new_name, job->asked->oracle);
    if (head_lacks(&tree->today, job->base))
        add_once(&result->notes,
                 "HEAD does not contain %s, so changes made only there count too; to compare with "
                 "their merge base, give --base %s...",
                 job->base, job->base);
    result->old_name = ends_with(job->base, "...")
                           ? format("%s at the merge base with %.*s", self->old.file,
                                    (int)strlen(job->base) - 3, job->base)
                           : format("%s at %s", self->old.file, job->base);
    const char *error = load_in_tree(&self->old, tree, job->build, result->old_name);
    if (!error)
        return;
    const char *text = format("%s gives nothing to compare with: %s", result->old_name, error);
    if (tree->absent_submodule && error != new_file)
        text = format(
            "%s; its submodule %s is unavailable, so try git submodule update --init --recursive",
            text, tree->absent_submodule);
    if (error != new_file && !job->allows_missing)
        fail("%s\nto pass without comparing speed, give --allow-missing", text);
    APPEND(&result->notes, text);
}
