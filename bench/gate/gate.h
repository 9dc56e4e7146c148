/* Implements `compare`, which passes or fails a change from an OLD kernel file to a NEW one. A
 * "matchup" is an OLD and a NEW kernel measured on the same grids. docs/internals/timing.md
 * explains the method. */
#pragma once

#include "bench/request.h"
#include "bench/timers.h"

/* The reason why an OLD and a NEW kernel were not compared, or NO_GAP if they were. It affects the
 * exit status. */
typedef enum {
    NO_GAP,
    GAP_GONE,        /* NEW lacks a kernel that OLD has, or refuses grids that OLD solves */
    GAP_NO_BASELINE, /* NEW gives right answers, but OLD failed or lacks the kernel */
    GAP_UNMEASURED,  /* measuring failed, so `compare` cannot rule out a slowdown */
    GAP_OTHER
} gap_kind;

typedef struct {
    /* If the timings were read from files, only `old.times` and `new.times` are set. */
    benchmark old, new;
    gap_kind gap;
    const char *remark; /* why the two were not compared, for the report */
    /* How OLD failed the correctness check, or NULL. If OLD failed, NEW may be slower and still
     * pass `compare`. */
    const char *old_fault;
    bool new_remembers; /* whether NEW is faster on grids that it has seen before */
    /* Whether the verdict "faster" was changed to "unsure", because NEW may cache answers. */
    bool is_withheld;
    double old_cost, new_cost; /* per call, in seconds or instructions */
    interval ratio;            /* NEW's cost divided by OLD's */
    change verdict;

    /* Kernels are timed in child processes, which are restarted many times, since timings within
     * one process are not independent. Each restart adds one sample of NEW's time over OLD's to
     * `ratios`. If other programs kept taking the CPU, it adds one to `misses` instead. */
    LIST_OF(double) ratios;
    size_t misses;
    bool is_open; /* whether more samples are needed */
} matchup;

typedef struct {
    const char *old_name, *new_name;
    double threshold; /* the smallest change that counts, as a fraction such as 0.05 */
    bool in_instructions, is_saved;
    size_t findings; /* the number of faults found in NEW */
    LIST_OF(matchup) matches;
    json_t *context;
    string_list notes;
    const char *tally; /* a sentence that says how many matchups were faster, slower and so on */
} comparison;

/* Times each pair of kernels that can be compared, until its verdict is settled or `seconds` have
 * passed. A negative `seconds` picks a default. */
void compare_times(comparison *self, double seconds, uint64_t seed);

/* Like compare_times, but counts the instructions of each side under callgrind. */
void compare_instructions(comparison *self);

/* If NEW takes over this many times as long as OLD (plus the threshold), it counts as slower even
 * when there are too few samples for a confidence interval. */
#define GROSS_RATIO 2

/* The accepted probability that, in one run of `compare`, any matchup's confidence interval misses
 * its true ratio of NEW to OLD. */
#define ALPHA 0.01

/* Sets the matchup's ratio and verdict from independent estimates of OLD's and NEW's cost. */
void judge_costs(matchup *match, interval old, interval new, double threshold);

/* These pair up and judge the benchmarks of two kernel files, or of two files of saved results. The
 * caller must first set the comparison's names, threshold and context. */
void compare_kernel_files(const timing_request *job, comparison *result);
void compare_saved_results(const timing_request *job, comparison *self);

/* Returns the exit status of `compare`, and adds the summary line and the notes that explain it. */
exit_status decide_gate(comparison *self, bool allows_missing);
