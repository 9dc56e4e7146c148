/* Builds an old revision in a private copy of the repository, called the "old tree".
 * "Today" means the user's current working tree. With --build, that is copied too.
 * old_tree.c translates paths in the working tree to paths in the copy.
 * build_inputs.c checks that the old build used no file from the working tree.
 * build_command.c runs the --build command. */
#pragma once

#include "repository.h"

typedef struct {
    const char *revision; /* the revision as the user typed it, for messages */
    repository today;
    const char *top; /* the old tree's root folder */
    /* The current directory's counterpart in the old tree, or NULL if we are outside the
     * repository. */
    const char *working_folder;
    /* A submodule that could not be checked out, or NULL. */
    const char *absent_submodule;
    /* Environment settings that point CPATH and similar variables into the old tree. */
    string_list search_paths;
} old_tree;

/* Checks out `revision` of the repository that contains `path`, or copies its working tree if
 * `revision` is NULL. The result lasts until exit. */
const old_tree *open_old_tree(const char *revision, const char *path);

/* Returns the part of `path` after `folder`, or NULL if the path is not inside that folder. */
const char *path_below(const char *folder, const char *path);

/* Maps a path in the working tree to the same path in the old tree, which need not exist. Returns
 * NULL if the path is outside the repository. */
const char *old_path_of(const old_tree *self, const char *path);

/* Returns `text` with its absolute paths into the working tree rewritten to point into the old
 * tree. With `relative_too`, a relative path is also rewritten if it would not otherwise reach
 * the old tree, as with "../include". Set it for a compiler argument or a list of folders, but not
 * for a shell command, which may change directory. */
const char *redirected(const old_tree *self, const char *text, bool relative_too);

/* Whether an existing file is in today's working tree, and is neither gridpath's header or library,
 * nor installed in a virtual environment. */
bool is_todays(const old_tree *self, const char *path);

/* build_inputs.c: checks the files that the old build used, as the tools report them. Each function
 * fails the command if a file is in today's working tree, since both sides of the comparison would
 * then share any change to it. */

/* Checks each file named in `rules`, the Makefile dependencies that a compiler prints under -M. */
void refuse_todays_prerequisites(const old_tree *tree, const char *rules);

/* Checks each file named in `lines`, which has one per line, as a linker prints under --trace. */
void refuse_todays_listed_files(const old_tree *tree, const char *lines);

/* Checks the object's shared libraries with ldd, so that rpaths and $LD_LIBRARY_PATH are
 * respected. */
void refuse_todays_shared_libraries(const old_tree *tree, const char *object);

/* build_command.c: runs the user's --build command in the copy, and sets `*made` to the path of
 * `file` there. Returns an error message, or NULL on success. */
const char *build_in_tree(const old_tree *tree, const char *command, const char *file,
                          const char **made);
