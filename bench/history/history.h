/* `bench --history`: times one kernel file at each commit of a range, and finds the commits at
 * which its speed changed. docs/reference/gate.md explains the method. */
#pragma once

#include "bench/gate/gate.h"

typedef struct {
    git_commit commit;
    const kernel_file *file; /* NULL if it gave no kernels */
    const char *trouble;     /* NULL, or in a few words why it has no kernels or is wrong */
    bool is_wrong;
} version;

/* One kernel on one workload, at one commit. */
typedef struct {
    const version *at;
    const benchmark *timed; /* NULL if it has no time there */
    const matchup *step;    /* against the last commit that has a time; NULL for the first */
} history_point;

static inline const char *why_untimed(const history_point *self) {
    return self->at->is_wrong ? "wrong" : self->at->trouble ? self->at->trouble : "not timed";
}

/* One kernel on one workload, with a point for each commit. */
typedef struct {
    const benchmark *first, *last; /* of those that have a time */
    LIST_OF(history_point) points;
} history_line;

typedef struct {
    const char *range;
    LIST_OF(version) versions;
    race raced;
    LIST_OF(history_line) lines;
    comparison steps; /* of every line */
} history;

/* Fills in a history whose `range` and `steps.threshold` are set. As with the two sides of
 * `compare`, only the last commit can make the status a finding. */
exit_status race_history(const timing_request *job, history *self, results *run);
