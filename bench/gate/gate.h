/* Old against new, benchmark by benchmark. docs/gate.md explains the method. */
#pragma once

#include "bench/request.h"
#include "bench/timers.h"

typedef struct {
    benchmark old, new; /* saved results have only `times` */
    const char *remark; /* why it was not compared, if so */
    bool gone;
    bool has_no_baseline; /* the new kernel is right, and the old is wrong or absent */
    const char
        *old_fault; /* NULL, or how OLD failed its check; the pair then cannot fail the gate */
    bool too_busy;  /* too few batches kept the CPU */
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

/* Samples the pairs that have no remark until each is settled. `seconds` < 0 picks a default. */
void compare_times(comparison *self, double seconds, double time_limit, uint64_t seed);

/* Counts one call of each side of those pairs under callgrind. */
void compare_instructions(comparison *self, double time_limit);

/* Gives a pair of saved series its verdict, as one of `matches`. */
void judge_saved(matchup *match, double threshold, size_t matches);

void free_comparison(comparison *self);

/* What `compare` does: it pairs two sides, measures the pairs, and passes or fails them. */

/* Both fill in the pairs of a comparison whose names and threshold are set. */
void compare_kernel_files(const timing_request *job, comparison *result, run_context *context);
void compare_saved_results(const timing_request *job, comparison *self, run_context *context);

/* Adds the notes that explain the outcome, and gives its last line. */
exit_status decide_gate(comparison *self, bool allows_missing, const char **conclusion);
