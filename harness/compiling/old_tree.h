/* Builds an old revision in a private copy of the repository. Under --build, today's files get such
 * a copy too. This header covers mapping paths of today's working tree into the copy (old_tree.c),
 * checking that the old build used none of today's files (build_inputs.c), and running --build
 * (build_command.c). */
#pragma once

#include "repository.h"

typedef struct {
    const char *revision; /* as typed, for messages */
    repository today;
    const char *top;
    const char *working_folder; /* ours in the old tree, or NULL if we are outside the repository */
    const char *absent_submodule; /* as check_out returns it */
    string_list search_paths;     /* CPATH and its kin, redirected, as changes to the environment */
} old_tree;

/* Checks out `revision` of the repository that contains `path`, or copies its working tree if
 * `revision` is NULL. The result lasts until exit. */
const old_tree *open_old_tree(const char *revision, const char *path);

/* What follows `folder` in `path`, or NULL if the path is not in it. */
const char *path_below(const char *folder, const char *path);

/* Where a file of today stands in the old tree, whether or not it is there. NULL if it is outside
 * the repository. */
const char *old_path_of(const old_tree *self, const char *path);

/* The text with its paths changed to serve in the old tree. `relative_too` is for a compiler's word
 * or a list of folders. In a shell's text, relative paths must stay, since it may change folder. */
const char *redirected(const old_tree *self, const char *text, bool relative_too);

/* Whether an existing file is in today's working tree, and is neither gridpath's header or library,
 * nor installed in a virtual environment. */
bool is_todays(const old_tree *self, const char *path);

/* build_inputs.c: checks the files that the old build used, as the tools report them. Each function
 * fails the command if a file is in today's working tree, since both sides of the comparison would
 * then share any change to it. */

/* `rules` is what a compiler prints under -M. */
void refuse_todays_prerequisites(const old_tree *tree, const char *rules);

/* `lines` has one file per line, as a linker prints under --trace. */
void refuse_todays_listed_files(const old_tree *tree, const char *lines);

/* Asks the loader, so that run paths and $LD_LIBRARY_PATH count. */
void refuse_todays_shared_libraries(const old_tree *tree, const char *object);

/* build_command.c: runs the user's --build command in the copy, and sets `*made` to the path of
 * `file` there. Returns an error message, or NULL on success. */
const char *build_in_tree(const old_tree *tree, const char *command, const char *file,
                          const char **made);
