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

/* What an old revision's build really used, as the tools report it. Each call fails the command,
 * naming the file, if one is in today's working tree: both sides would share a change in it. */

/* `rules` is what a compiler prints under -M. */
void refuse_todays_prerequisites(const old_tree *tree, const char *rules);

/* `lines` has a file on each, as a linker prints under --trace. */
void refuse_todays_listed_files(const old_tree *tree, const char *lines);

/* Asks the loader, so that run paths and $LD_LIBRARY_PATH count. */
void refuse_todays_shared_libraries(const old_tree *tree, const char *object);

/* The user's own command that makes a kernel file, as given to --build. */

/* Runs it in the working folder. Fails the command unless it succeeds and `file` is then there. */
void build_today(const char *command, const char *file);

/* Runs it in the old tree, and sets `*made` to the old twin of `file`. Returns NULL, or what went
 * wrong. */
const char *build_old(const old_tree *tree, const char *command, const char *file,
                      const char **made);
