/* The files through which `gridpath fuzz` and the fuzzer's processes talk, in their shared folder.
 * libFuzzer's exit status is no verdict, so each process keeps a mapped journal, locked while it
 * lives. One that dies inside a kernel thereby proposes its last inputs, and `gridpath` judges. */
#pragma once

#include "recipe.h"
#include "running/protocol.h"

#include <limits.h>

/* Names the brief: an array of these. Without it the fuzzer tests the built-in kernels alone. */
#define BRIEF_VARIABLE "GRIDPATH_FUZZ_BRIEF"
typedef struct {
    char path[PATH_MAX];
    kernel_entry entry;
} brief_item;

#define JOURNAL_SUFFIX ".journal"
enum { JOURNAL_DEPTH = 256 };

typedef struct {
    size_t grids;
    shape largest;
    size_t running;  /* 1 + the brief's index of the kernel that is being called, or 0 */
    verdict outcome; /* if it returned, but wrongly */
    size_t inputs;
    recipe recent[JOURNAL_DEPTH]; /* input n is at n % JOURNAL_DEPTH, with its combination fixed */
    struct {
        size_t passed, declined, paths_checked;
    } counts[];
} journal;

static inline size_t journal_bytes(size_t kernels) {
    return sizeof(journal) + kernels * sizeof((journal *)NULL)->counts[0];
}
