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
    size_t size; /* the bytes in one copy of the counters (an LLVM raw profile) */
    /* How many times the counters have been saved. `profiles` holds two copies, which are
     * overwritten alternately, so copy number `saved % 2` is always complete. */
    atomic_size_t saved;
    char profiles[];
} line_counts;

/* Registers a loaded shared object with save_line_counts. An object without counters is ignored. */
void count_lines_of(const char *object);
void save_line_counts(void);
