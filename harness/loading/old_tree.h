/* A private copy of an old revision, and how paths of today's working tree lead into it. */
#pragma once

#include "repository.h"

typedef struct {
    const char *revision; /* as typed */
    repository today;
    const char *top;
    const char *working_folder;   /* the twin of ours, or NULL if we are outside the repository */
    const char *absent_submodule; /* as check_out returns it */
    string_list search_paths;     /* CPATH and its kin, redirected, as changes to the environment */
} old_tree;

/* A held tree, of the repository that holds `path`. */
const old_tree *open_old_tree(const char *revision, const char *path);

/* What follows `folder` in `path`, or NULL if the path is not in it. */
const char *path_below(const char *folder, const char *path);

/* Where a file of today stands in the old tree, whether or not it is there. NULL if it is outside
 * the repository. */
const char *twin_of(const old_tree *self, const char *path);

/* A compiler's word or a list of folders, with its paths changed to serve in the old tree. */
const char *redirected_flag(const old_tree *self, const char *text);

/* The same for a shell's text. Its relative paths stay, since it may change folder. */
const char *redirected_command(const old_tree *self, const char *text);

/* Whether an existing file is in today's working tree, and is not gridpath's header or library. */
bool is_todays(const old_tree *self, const char *path);
