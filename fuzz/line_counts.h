/* Passes clang's line counters from the fuzzer's processes to `gridpath fuzz`.
 *
 * llvm-cov derives most counts by subtracting one counter from another, which is right only when no
 * function is in mid-call. A process may be killed at any moment, so it saves a copy of its
 * counters each time a kernel returns. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

/* Appended to a shared object's path, this names a folder with one counts file per process. */
#define COUNTS_FOLDER_SUFFIX ".counts"

typedef struct {
    size_t size; /* the size of one raw profile, in bytes */
    /* Counts the profiles written. Two slots are used in turn, and slot `saved % 2` is complete. */
    atomic_size_t saved;
    char profiles[];
} line_counts;

/* Registers a loaded shared object with save_line_counts. An object without counters is ignored. */
void count_lines_of(const char *object);
void save_line_counts(void);
