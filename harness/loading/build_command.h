/* The user's own command that makes a kernel file, as given to --build. */
#pragma once

#include "old_tree.h"

/* Runs it in the working folder. Fails the command unless it succeeds and `file` is then there. */
void build_today(const char *command, const char *file);

/* Runs it in the old tree, and sets `*made` to the old twin of `file`. Returns NULL, or what went
 * wrong. */
const char *build_old(const old_tree *tree, const char *command, const char *file,
                      const char **made);
