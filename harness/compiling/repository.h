/* Every git operation that gridpath runs. None changes the repository's index or working tree. */
#pragma once

#include "support/basics.h"

typedef struct {
    const char *top, *git_folder; /* absolute paths of the working tree and its git directory */
} repository;

/* Returns the repository that holds a file or a folder. Fails the command if there is none. */
repository repository_of(const char *path);

/* Writes the files of a revision, and of its submodules, into a new folder. A submodule that the
 * user has not checked out is left out: returns the path of one such, or NULL. The revision
 * `REF...HEAD` means the merge base of the two, and `REF..HEAD` means REF; HEAD may be omitted. A
 * NULL revision means the working tree, with its edits and new files but without build output. */
const char *check_out(const repository *self, const char *revision, const char *folder);

typedef struct {
    const char *hash, *short_hash, *subject;
} git_commit;

typedef LIST_OF(git_commit) commit_list;

/* Returns the commits of the range `A..B`, oldest first: A itself, and then the first-parent
 * commits up to B. An omitted A or B means HEAD. Fails the command if there are more than
 * `most`. */
commit_list commits_in(const repository *self, const char *range, size_t most);

/* Whether the revision has commits that HEAD does not. False for a range. */
bool head_lacks(const repository *self, const char *revision);

bool is_ignored(const repository *self, const char *path);

/* Adds entries to a child's `environment` that unset GIT_DIR, GIT_INDEX_FILE and the like. Inside a
 * git hook, those variables would point every git command at the hook's repository. */
void leave_hook(string_list *environment);
