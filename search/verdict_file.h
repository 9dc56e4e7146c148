/* The --json of `check`, `fuzz` and `stress`. docs/files.md has the format. The file is written
 * even if the command fails, so that it never holds the verdicts of an earlier run. */
#pragma once

#include <stddef.h>

typedef enum { PASSED, FAILED, UNDECIDED } conclusion;

/* With a NULL path, the other functions do nothing. */
void begin_verdict_file(const char *path);
void finish_verdict_file(void);

/* Adds or replaces a subject's verdict. `inputs` counts those that were compared with a right
 * answer. `reason` may be NULL. */
void record_verdict(const char *name, conclusion result, size_t inputs, const char *reason);

/* Adds the path of a finding's .in file to a subject, which has then failed. */
void record_finding(const char *name, const char *path);
