/* The --json of `check`, `fuzz` and `stress`. docs/reference/files.md has the format. The file is
 * written even if the command fails, so that it never holds the verdicts of an earlier run. */
#pragma once

#include <jansson.h>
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

/* Adds what `fuzz` measured of a source file's lines. It takes over the object `facts`. */
void record_lines(const char *file, json_t *facts);
