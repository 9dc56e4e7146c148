/* Writes the --json file of `check`, `fuzz` and `stress`; docs/reference/files.md has the format.
 * The file is written even if the command fails, so that it never holds an earlier run's
 * verdicts. */
#pragma once

#include <jansson.h>
#include <stddef.h>

typedef enum { PASSED, FAILED, UNDECIDED } conclusion;

/* Starts collecting verdicts for `path`. If `path` is NULL, the other functions do nothing. */
void begin_verdict_file(const char *path);
void finish_verdict_file(void);

/* Adds or replaces the verdict on a kernel or program. `inputs` is the number of inputs that were
 * compared with an expected answer. `reason` may be NULL. */
void record_verdict(const char *name, conclusion result, size_t inputs, const char *reason);

/* Marks a kernel or program as failed, and records the path of the finding's .in file. */
void record_finding(const char *name, const char *path);

/* Records the line coverage that `fuzz` measured for a source file. Takes ownership of `facts`. */
void record_lines(const char *file, json_t *facts);
