/* How the fuzzer's processes hand clang's line counters to `gridpath fuzz`.
 *
 * llvm-cov derives most counts by subtracting one counter from another, which is right only while
 * no function is half done. A process may be killed at any moment, so it saves a copy of its
 * counters each time that a kernel has returned. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

/* Added to a shared object's path, this names a folder with one file for each process. */
#define COUNTS_FOLDER_SUFFIX ".counts"

typedef struct {
    size_t size; /* of one raw profile */
    /* There is room for two profiles, written in turn. The last whole one is at `saved % 2`. */
    atomic_size_t saved;
    char profiles[];
} line_counts;

/* In the fuzzer. The object must be loaded already. One without counters is ignored. */
void count_lines_of(const char *object);
void save_line_counts(void);
