#include "revision.h"

#include "support/files.h"
#include "support/tools.h"

#include <stdlib.h>
#include <string.h>

static const char *first_line_from_git(const char *folder, const char *const *argv,
                                       const char *failure) {
    const char *output = NULL;
    if (!run_tool(argv, folder, "git", &output))
        fail("%s: %.*s", failure, (int)strcspn(output, "\n"), output);
    return format("%.*s", (int)strcspn(output, "\n"), output);
}

/* The twin of a path under `top` in the tree under `copy`, or NULL if it is not under `top`. */
static const char *twin_of(const char *path, const char *top, const char *copy) {
    size_t length = strlen(top);
    bool inside = strncmp(path, top, length) == 0 && (path[length] == '/' || !path[length]);
    return inside ? format("%s%s", copy, path + length) : NULL;
}

/* Today's folder is searched last, for headers that git does not track. */
static void fall_back_on(source *self, const char *folder) {
    APPEND(&self->flags, "-idirafter");
    APPEND(&self->flags, folder);
}

/* Paths in $CFLAGS must lead to the old headers: relative ones by the working folder, and absolute
 * ones, alone or after an option, by being rewritten. */
static void move_paths(source *self, const char *top, const char *copy) {
    self->working_folder = twin_of(absolute_path("."), top, copy);
    if (self->working_folder)
        make_folder(self->working_folder);
    for (size_t i = 0, count = self->flags.count; i < count; i++) {
        const char *flag = self->flags.items[i], *path = strchr(flag, '/');
        const char *twin =
            path && file_exists(path) ? twin_of(absolute_path(path), top, copy) : NULL;
        if (!twin || !file_exists(twin))
            continue;
        self->flags.items[i] = format("%.*s%s", (int)(path - flag), flag, twin);
        if (is_folder(path))
            fall_back_on(self, path);
    }
}

source *source_at_revision(const char *revision, const char *name) {
    const char *path = absolute_path(name), *folder = folder_of(path);
    const char *top = absolute_path(
        first_line_from_git(folder, ARGV("git", "rev-parse", "--show-toplevel"),
                            format("--base needs %s to be in a git repository", name)));
    const char *commit = first_line_from_git(
        top,
        ARGV("git", "-c", "core.warnAmbiguousRefs=false", "rev-parse", "--verify",
             "--end-of-options", format("%s^{commit}", revision)),
        format("no revision \"%s\" (a shallow clone may need a git fetch)", revision));

    /* A private index, because `git archive` would leave out files marked export-ignore. */
    const char *copy = scratch_path("revision"), *failure = format("cannot check out %s", revision);
    const char *index = format("GIT_INDEX_FILE=%s", scratch_path("index"));
    first_line_from_git(top, ARGV("env", index, "git", "read-tree", commit), failure);
    first_line_from_git(
        top, ARGV("env", index, "git", "checkout-index", "--all", format("--prefix=%s/", copy)),
        failure);

    const char *old_path = twin_of(path, top, copy);
    if (!old_path || !file_exists(old_path))
        return NULL;
    source *self = source_open(old_path);
    self->name = format("%s at %s", name, revision);
    move_paths(self, top, copy);
    fall_back_on(self, folder);
    return self;
}
