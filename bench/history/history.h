/* `bench --history`: times one kernel file at each commit of a range, and finds the commits at
 * which its speed changed. docs/reference/gate.md describes it. */
#pragma once

#include "bench/gate/gate.h"

typedef struct {
    git_commit commit;
    const kernel_file *file; /* NULL if no kernel could be loaded at this commit */
    /* A short reason why the file did not load, or how its kernel failed; NULL if all went well. */
    const char *trouble;
    bool is_wrong; /* whether a kernel of this commit gave a wrong answer, crashed or otherwise
                      failed */
} version;

/* The timing of one kernel on one workload (a set of grids), at one commit. */
typedef struct {
    const version *at;
    const benchmark *timed; /* NULL if the kernel was not timed at this commit */
    const matchup *step;    /* the comparison with the previous timed commit, or NULL */
} history_point;

static inline const char *why_untimed(const history_point *self) {
    return self->at->is_wrong ? "wrong" : self->at->trouble ? self->at->trouble : "not timed";
}

/* The history of one kernel on one workload, with a point for each commit. */
typedef struct {
    const benchmark *first, *last; /* the timings at the first and the last commit that was timed */
    LIST_OF(history_point) points;
} history_line;

typedef struct {
    const char *range;
    LIST_OF(version) versions;
    race raced;
    LIST_OF(history_line) lines;
    comparison steps; /* the commit-to-commit comparisons, for every item of `lines` */
} history;

/* Times the kernel file at each commit, and fills in `self`, whose `range` and `steps.threshold`
 * must be set. Returns EXIT_FINDING if a kernel gives a wrong answer or otherwise fails at the last
 * commit. A failure at an earlier commit is only noted in the report. */
exit_status race_history(const timing_request *job, history *self, results *run);
