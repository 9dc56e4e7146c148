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
    task_domain domain;
} brief_kernel;

typedef struct {
    brief_kernel tested;
    brief_kernel oracle; /* if that is a kernel of the user's; otherwise its path is empty */
} brief_item;

static inline task_key key_of(const kernel_entry *entry, const task_domain *domain) {
    return (task_key){entry->problem, domain->goal, domain->type};
}

/* Whether each input brings the rules: nothing else says what such an entry should compute. */
static inline bool draws_rules(const task_domain *domain, const oracle *judge) {
    return !has_rules(&domain->problem) && judge->knows_moves;
}

#define JOURNAL_SUFFIX ".journal"
enum { JOURNAL_DEPTH = 256 };

typedef struct {
    size_t grids;
    shape largest;
    size_t running;  /* 1 + the brief's index of the kernel that is being called, or 0 */
    verdict outcome; /* if it returned, but wrongly */
    size_t inputs;
    bool in_reference; /* it is the user's reference that is being called, for that kernel */
    struct {
        recipe input;
        task_key given_to;
    } recent[JOURNAL_DEPTH]; /* input n is at n % JOURNAL_DEPTH */
    call_counts counts[];
} journal;

static inline size_t journal_bytes(size_t kernels) {
    return sizeof(journal) + kernels * sizeof((journal *)NULL)->counts[0];
}
