/* The files through which `gridpath fuzz` talks to the fuzzer's processes. libFuzzer's exit status
 * does not say what failed, so each process records its latest inputs in a memory-mapped file, its
 * journal. It holds a lock on that file for as long as it lives. If a process dies inside a kernel,
 * `gridpath` runs those inputs again to find out what went wrong. */
#pragma once

#include "harness/verdicts/coverage.h"
#include "harness/worker/protocol.h"
#include "recipe.h"

#include <limits.h>

/* The environment variable that holds the path of the "brief": a file that lists the kernels to
 * fuzz, as an array of brief_item. If it is unset, the fuzzer tests the built-in kernels. */
#define BRIEF_VARIABLE "GRIDPATH_FUZZ_BRIEF"
typedef struct {
    char path[PATH_MAX];
    kernel_entry entry;
    task_domain domain;
} brief_kernel;

typedef struct {
    brief_kernel tested;
    /* The user's kernel that gives the right answers. Its path is empty if gridpath's own reference
     * gives them. */
    brief_kernel oracle;
} brief_item;

static inline task_key key_of(const kernel_entry *entry, const task_domain *domain) {
    return (task_key){entry->problem, domain->goal, domain->type, takes_pairs(domain)};
}

/* Returns whether the fuzzer must choose random moves and other rules for each input. It must if
 * the kernel names no particular problem, and the reference solver `judge` needs one. */
static inline bool draws_rules(const task_domain *domain, const oracle *judge) {
    return !is_stated(&domain->problem) && !can_answer(judge, domain);
}

#define JOURNAL_SUFFIX ".journal"
enum { JOURNAL_DEPTH = 256 };

typedef struct {
    size_t grids;
    shape largest;
    size_t running;    /* 1 + the index of the kernel that is being called, or 0 between calls */
    verdict outcome;   /* set if the kernel returned a wrong result */
    size_t inputs;     /* how many fuzzer inputs this process has received */
    bool in_reference; /* whether the user's reference is running, rather than the kernel */
    bool in_matrix;    /* whether gridpath_dtw_matrix is running, rather than the kernel */
    struct {
        recipe input;
        task_key given_to;
    } recent[JOURNAL_DEPTH]; /* the latest inputs; input n is at n % JOURNAL_DEPTH */
    coverage counts[];       /* for each kernel, a record of the sizes and values tested */
} journal;

static inline size_t journal_bytes(size_t kernels) {
    return sizeof(journal) + kernels * sizeof((journal *)NULL)->counts[0];
}
