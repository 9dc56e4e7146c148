/* Builds and loads a kernel file in a private copy of the repository: as it was at an old revision,
 * and under --build also as it is today. */
#include "sides.h"

#include "support/files.h"

static void redirect_flags(string_list *flags, const old_tree *tree) {
    FOR_EACH (flag, flags)
        *flag = redirected_flag(tree, *flag);
}

/* If the compiler is named by a path and the old revision has its own copy, use that copy. */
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
    const char *compiler = old_compiler(tree, self->driver.items[0]);
    redirect_flags(&self->driver, tree);
    self->driver.items[0] = compiler;
    redirect_flags(&self->flags, tree);
    redirect_flags(&self->link_flags, tree);
    return self;
}

void build_today(const char *command, const char *name) {
    const old_tree *tree = open_old_tree(NULL, ".");
    const char *path = NULL, *error = build_in_tree(tree, command, name, &path);
    if (error)
        fail("%s: %s\nIt ran in a clean copy of the working tree. If it needs a new folder, a new "
             "binary file "
             "or an ignored file, add that to git.",
             name, error);
    kernel_file *file = open_in_tree(tree, name, path);
    if (!is_source(file))
        refuse_todays_shared_libraries(tree, path);
    substitute_kernel_file(file);
}

static old_kernels unavailable(const old_tree *tree, const char *error) {
    if (tree->absent_submodule)
        error = format(
            "%s; its submodule %s is unavailable, so try git submodule update --init --recursive",
            error, tree->absent_submodule);
    return (old_kernels){.error = error};
}

static bool is_tracked_source(const old_tree *tree, const char *name) {
    return is_source(&(kernel_file){.path = name}) && file_exists(name) &&
           !is_ignored(&tree->today, absolute_path(name));
}

/* Handles a file that the old revision lacks. That is excused only for a source file, which may be
 * new. A built or ignored file is missing from every revision, so the gate would never compare
 * anything. */
static old_kernels without_file(const old_tree *tree, const char *name) {
    if (!is_tracked_source(tree, name))
        fail("%s is %s, and %s does not have it; give the command that makes it to --build", name,
             is_source(&(kernel_file){.path = name}) ? "ignored by git" : "a built file",
             tree->revision);
    return (old_kernels){.error = "it has no such file", .is_excused = true};
}

static old_kernels listed(kernel_file *file) {
    old_kernels old = {0};
    load_error error = list_kernels(file, &old.kernels);
    if (error.kind == LOAD_IMPORTS_TODAYS_TREE)
        fail("%s: %s", file->name, error.text);
    old.error = error.text;
    return old;
}

old_kernels kernels_at_revision(const old_tree *tree, const char *name, const char *command) {
    const char *path = old_path_of(tree, name);
    /* A Python file is not what the command makes, but imports that. */
    bool is_new = path && !file_exists(path) && is_python(&(kernel_file){.path = name}) &&
                  is_tracked_source(tree, name);
    const char *error = command && !is_new ? build_in_tree(tree, command, name, &path) : NULL;
    if (error)
        return unavailable(tree, error);
    if (!path)
        fail("%s is outside the working tree %s", name, tree->today.top);
    if (!file_exists(path))
        return without_file(tree, name);

    kernel_file *file = open_in_tree(tree, format("%s at %s", name, tree->revision), path);
    if (is_python(file))
        return listed(file);
    const char *object = built_object(file, BUILD_PLAIN);
    if (!object)
        return unavailable(tree, "it does not compile; if it lacks a header or a library that git "
                                 "does not track, make that with --build");
    refuse_todays_shared_libraries(tree, object);
    return listed(file);
}
