/* Implements `compare`, which passes or fails a change from an OLD kernel file to a NEW one. A
 * "matchup" is an OLD and a NEW kernel measured on the same grids. docs/internals/timing.md
 * explains the method. */
#pragma once

#include "bench/request.h"
#include "bench/timers.h"

/* The reason why an OLD and a NEW kernel were not compared, which decides the exit status. */
typedef enum {
    NO_GAP,
    GAP_GONE,        /* NEW lacks a kernel that OLD has, or refuses grids that OLD solves */
    GAP_NO_BASELINE, /* the new kernel is right, and the old is wrong or absent */
    GAP_UNMEASURED,  /* a slowdown could have gone unnoticed, so `compare` must not pass */
    GAP_OTHER
} gap_kind;

typedef struct {
    benchmark old, new; /* when comparing saved results, only their `times` are set */
    gap_kind gap;
    const char *remark;        /* why the two were not compared, for the report */
    const char *old_fault;     /* how OLD failed, or NULL; if it did, NEW may be slower */
    bool new_remembers;        /* whether NEW is faster on grids that it has seen before */
    bool is_withheld;          /* whether "faster" was withheld as NEW may cache answers */
    double old_cost, new_cost; /* per call, in seconds or instructions */
    interval ratio;
    change verdict;

    /* `ratios` holds samples of NEW's time over OLD's, one for each restart of the timer processes,
     * since timings within a process are not independent. `misses` counts the restarts that gave no
     * sample because other programs kept taking the CPU. */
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
    const char *tally; /* a sentence that counts the verdicts of each kind */
} comparison;

/* Times each pair of kernels that can be compared, until its verdict is settled or `seconds` have
 * passed. A negative `seconds` picks a default. */
void compare_times(comparison *self, double seconds, uint64_t seed);

/* Like compare_times, but counts the instructions of each side under callgrind. */
void compare_instructions(comparison *self);

/* If NEW takes over this many times as long as OLD (plus the threshold), it counts as slower even
 * when there are too few samples for a confidence interval. */
#define GROSS_RATIO 2

/* The allowed chance that any confidence interval in a comparison misses the true ratio. */
#define ALPHA 0.01

/* Sets the matchup's ratio and verdict from independent estimates of OLD's and NEW's cost. */
void judge_costs(matchup *match, interval old, interval new, double threshold);

/* These pair up and judge the benchmarks of two kernel files, or of two files of saved results. The
 * caller must first set the comparison's names, threshold and context. */
void compare_kernel_files(const timing_request *job, comparison *result);
void compare_saved_results(const timing_request *job, comparison *self);

/* Returns the exit status of `compare`, and adds the summary line and the notes that explain it. */
exit_status decide_gate(comparison *self, bool allows_missing);
