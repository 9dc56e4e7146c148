/* What an old revision's build really used, as the tools report it. Each call fails the command,
 * naming the file, if one is in today's working tree: both sides would share a change in it. */
#pragma once

#include "old_tree.h"

/* `rules` is what a compiler prints under -M. */
void refuse_todays_prerequisites(const old_tree *tree, const char *rules);

/* `lines` has a file on each, as a linker prints under --trace. */
void refuse_todays_listed_files(const old_tree *tree, const char *lines);

/* Asks the loader, so that run paths and $LD_LIBRARY_PATH count. */
void refuse_todays_shared_libraries(const old_tree *tree, const char *object);
