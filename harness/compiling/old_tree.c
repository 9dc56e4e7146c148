/* Makes a private copy of the repository at some revision, and translates paths to point into that
 * copy. The "old tree" is the copy. "Today" means the user's current working tree. */
#include "old_tree.h"

#include "support/files.h"
#include "support/tools.h"

#include <dirent.h>
#include <stdlib.h>

/* The characters that can delimit a path within a flag, a list of folders or a shell command. */
static const char separators[] = " \t\n,:;=\"'()<>&|";

const char *path_below(const char *folder, const char *path) {
    size_t length = strlen(folder);
    bool inside = strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
    return inside ? path + length : NULL;
}

static bool is_installed(const char *resolved, const char *folder, const char *name) {
    const char *own = installed_path(format("%s/%s", folder, name));
    return file_exists(own) && strcmp(absolute_path(own), resolved) == 0;
}

static bool is_gridpaths_own(const char *resolved) {
    return is_installed(resolved, GRIDPATH_INCLUDE_DIR, "gridpath.h") ||
           is_installed(resolved, GRIDPATH_INCLUDE_DIR, "gridpath_kernel.h") ||
           is_installed(resolved, GRIDPATH_LIBRARY_DIR, "libgridpath.a") ||
           is_installed(resolved, GRIDPATH_LIBRARY_DIR, "libgridpath.so");
}

/* Whether the folder is a Python virtualenv or a conda environment, and so not part of the
 * project. */
static bool is_environment(const char *folder) {
    return file_exists(format("%s/pyvenv.cfg", folder)) ||
           file_exists(format("%s/conda-meta", folder));
}

static bool is_in_environment(const old_tree *self, const char *resolved) {
    for (const char *at = resolved; strlen(at) > strlen(self->today.top); at = folder_of(at))
        if (is_environment(at))
            return true;
    return false;
}

/* Symlinks the virtual environments at the repository's root into the old tree, so that a command
 * such as `.venv/bin/python setup.py` runs there too. */
static void link_environments(const old_tree *self) {
    DIR *top = opendir(self->today.top);
    for (const struct dirent *entry; top && (entry = readdir(top));) {
        const char *own = format("%s/%s", self->today.top, entry->d_name),
                   *old = format("%s/%s", self->top, entry->d_name);
        if (!file_exists(old) && is_environment(own))
            make_link(old, own);
    }
    if (top)
        closedir(top);
}

bool is_todays(const old_tree *self, const char *path) {
    const char *resolved = absolute_path(path);
    /* Exclude our scratch folder, which may itself be inside the repository. */
    return path_below(self->today.top, resolved) && !path_below(folder_of(self->top), resolved) &&
           !is_gridpaths_own(resolved) && !is_in_environment(self, resolved);
}

/* Maps the path's parent folder into the old tree, and then appends the path's last component. If
 * that component is a symlink that the old tree also has, it is not followed, since its target may
 * differ between revisions. */
/* NOLINTNEXTLINE(misc-no-recursion) */
const char *old_path_of(const old_tree *self, const char *path) {
    const char *name = file_name(path), *parent = folder_of(path);
    bool is_plain = *name && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    const char *folder = is_plain ? old_path_of(self, parent) : NULL;
    const char *old = folder ? format("%s/%s", folder, name) : NULL;
    if (!file_exists(path) || (old && file_exists(old)))
        return old;
    const char *rest = path_below(self->today.top, absolute_path(path));
    return rest ? format("%s%s", self->top, rest) : NULL;
}

static const char *redirected_path(const old_tree *self, const char *path, bool relative_too) {
    bool exists = file_exists(path);
    bool leads_there = self->working_folder && !strstr(path, "..");
    if (path[0] != '/' && (!relative_too || !exists || leads_there))
        return path;
    const char *old =
        exists && is_gridpaths_own(absolute_path(path)) ? NULL : old_path_of(self, path);
    return old ? old : path[0] == '/' ? path : absolute_path(path);
}

static size_t option_length(const char *text) {
    for (const char *const *option = ARGV("-I", "-L", "-B", "@", "-isystem", "-iquote",
                                          "-idirafter", "-include", "-imacros", "-o", "-C", "-S");
         *option; option++)
        if (starts_with(text, *option))
            return strlen(*option);
    return 0;
}

/* Returns the length of the path at the start of `text`. File names may contain separators, so the
 * longest prefix that names an existing file wins. */
static size_t path_length(const char *text) {
    size_t shortest = strcspn(text, separators);
    for (size_t length = strlen(text); shortest && length > shortest; length--)
        if (strchr(separators, text[length]) && file_exists(format("%.*s", (int)length, text)))
            return length;
    return shortest;
}

const char *redirected(const old_tree *self, const char *text, bool relative_too) {
    const char *result = "";
    while (*text) {
        size_t option = option_length(text), length = path_length(text + option);
        /* If the path starts with the repository's root, take all of the root, even if it contains
         * a separator. path_length() cannot do that for a file that does not exist yet. */
        size_t top = strlen(self->today.top);
        if (length < top && strncmp(text + option, self->today.top, top) == 0)
            length = top + strcspn(text + option + top, separators);
        const char *path = format("%.*s", (int)length, text + option),
                   *rest = text + option + length;
        result = format("%s%.*s%s%.1s", result, (int)option, text,
                        redirected_path(self, path, relative_too), rest);
        text = rest + (*rest != 0);
    }
    return result;
}

const old_tree *open_old_tree(const char *revision, const char *path) {
    old_tree *self = keep_until_exit(allocate(1, sizeof *self));
    self->revision = revision ? revision : "the working tree's copy";
    self->today = repository_of(path);
    self->top = scratch_path("revision");
    self->absent_submodule = check_out(&self->today, revision, self->top);
    link_environments(self);
    const char *here = path_below(self->today.top, absolute_path("."));
    if (here) {
        self->working_folder = format("%s%s", self->top, here);
        make_folder(self->working_folder);
    }
    for (const char *const *name =
             ARGV("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_RUN_PATH");
         *name; name++) {
        const char *value = getenv(*name);
        if (value)
            APPEND(&self->search_paths, format("%s=%s", *name, redirected(self, value, true)));
    }
    return self;
}
