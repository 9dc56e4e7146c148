#pragma once

#include "source.h"

/* The kernel file as it was at a git revision, among that revision's other files. NULL if the
 * revision had no such file. The repository's index and working tree are not touched. */
source *source_at_revision(const char *revision, const char *name);
