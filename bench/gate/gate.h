/* The work of `compare`: it matches OLD's benchmarks with NEW's, measures each matchup, and passes
 * or fails the change. docs/gate.md explains the method. */
#pragma once

#include "bench/request.h"
#include "bench/timers.h"

typedef struct {
    benchmark old, new; /* saved results have only `times` */
    const char *remark; /* why it was not compared, if so */
    bool gone;
    bool has_no_baseline;      /* the new kernel is right, and the old is wrong or absent */
    const char *old_fault;     /* how OLD failed, or NULL; if set, being slower is excused */
    bool is_unmeasured;        /* a change of speed could hide here, so the gate cannot pass */
    bool too_busy;             /* too few batches kept the CPU */
    bool too_slow;             /* and the length of its calls is to blame */
    bool new_remembers;        /* it is quicker on grids that it has seen */
    bool is_withheld;          /* it would be "faster", but NEW may remember answers */
    double old_cost, new_cost; /* seconds, or instructions */
    interval ratio;
    change verdict;
} matchup;

typedef struct {
    const char *old_name, *new_name;
    double threshold; /* a fraction */
    bool in_instructions, is_saved;
    size_t findings; /* in NEW */
    LIST_OF(matchup) matches;
    string_list notes;
} comparison;

/* Times each matchup that has no remark until its verdict is settled or the time is up. A negative
 * `seconds` picks a default. */
void compare_times(comparison *self, double seconds, double time_limit, uint64_t seed);

/* Like compare_times, but counts the instructions of each side under callgrind. */
void compare_instructions(comparison *self, double time_limit);

/* Gives a verdict to a matchup of two saved sample sets. `matches` is the number of matchups in the
 * comparison, which share the chance of an error. */
void judge_saved(matchup *match, double threshold, size_t matches);

/* Gives a verdict to a matchup from each side's count of instructions. */
void judge_counts(matchup *match, double old, double new, double threshold);

void free_comparison(comparison *self);

/* Both functions fill in and judge the matchups of a comparison whose names and threshold are
 * set. */
void compare_kernel_files(const timing_request *job, comparison *result, run_context *context);
void compare_saved_results(const timing_request *job, comparison *self, run_context *context);

/* Adds the notes that explain the outcome, and gives its last line. */
exit_status decide_gate(comparison *self, bool allows_missing, const char **conclusion);
