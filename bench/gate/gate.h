/* The work of `compare`: it matches OLD's benchmarks with NEW's, measures each matchup, and passes
 * or fails the change. docs/reference/gate.md explains the method. */
#pragma once

#include "bench/request.h"
#include "bench/timers.h"

/* Why a matchup was not compared, as far as that matters to the gate. */
typedef enum {
    NO_GAP,
    GAP_GONE,
    GAP_NO_BASELINE, /* the new kernel is right, and the old is wrong or absent */
    GAP_UNMEASURED,  /* a change of speed could hide here, so the gate cannot pass */
    GAP_OTHER
} gap_kind;

typedef struct {
    benchmark old, new; /* saved results have only `times` */
    gap_kind gap;
    const char *remark;        /* the gap in words */
    const char *old_fault;     /* how OLD failed, or NULL; if set, being slower is excused */
    bool new_remembers;        /* it is quicker on grids that it has seen */
    bool is_withheld;          /* it would be "faster", but NEW may remember answers */
    double old_cost, new_cost; /* seconds, or instructions */
    interval ratio;
    change verdict;

    /* Rounds in the same two processes are not independent, so each fresh start of the timers gives
     * just one ratio, or a miss if every round lost the CPU. */
    LIST_OF(double) ratios;
    size_t misses;
    bool is_open; /* it needs more samples */
} matchup;

typedef struct {
    const char *old_name, *new_name;
    double threshold; /* a fraction */
    bool in_instructions, is_saved;
    size_t findings; /* in NEW */
    LIST_OF(matchup) matches;
    json_t *context;
    string_list notes;
    const char *tally; /* how many matchups have each verdict */
} comparison;

/* Times each matchup that has no gap until its verdict is settled or the time is up. A negative
 * `seconds` picks a default. */
void compare_times(comparison *self, double seconds, uint64_t seed);

/* Like compare_times, but counts the instructions of each side under callgrind. */
void compare_instructions(comparison *self);

/* A slowdown of more than this ratio needs no interval. */
#define GROSS_RATIO 2

/* The chance that any interval of a comparison misses its true ratio. */
#define ALPHA 0.01

/* Gives a verdict to a matchup from an independent estimate of each side's cost. */
void judge_costs(matchup *match, interval old, interval new, double threshold);

/* Both functions fill in and judge the matchups of a comparison whose names, threshold and context
 * are set. */
void compare_kernel_files(const timing_request *job, comparison *result);
void compare_saved_results(const timing_request *job, comparison *self);

/* Adds the notes that explain the outcome, and the tally. */
exit_status decide_gate(comparison *self, bool allows_missing);
